//! The C++ through which a runner calls a program, a solution or an oracle.

use academy_trace::{Argument, Role, Shape};

const COMMON: &str = include_str!("glue/common.h");
const LAUNCHES: &str = include_str!("glue/launches.h");
const PROGRAM: &str = include_str!("glue/program.h");
const ORACLE: &str = academy_trace::Harness::ORACLE_HEADER;

pub fn program() -> String {
    format!("{COMMON}{LAUNCHES}{PROGRAM}")
}

pub fn solution(arguments: &[Argument]) -> String {
    let is_size = |argument: &Argument| argument.role().is_none();
    let (solve_types, solve) = parameters(arguments, |_| true);
    let (setup_types, setup) = parameters(arguments, is_size);
    format!(
        "{COMMON}{LAUNCHES}
void solve({solve_types});
__attribute__((weak)) void setup({setup_types});
__attribute__((weak)) void teardown();
extern \"C\" void academy_setup(void** a) {{ OUTERMOST; if (setup) setup({setup}); KEEP_FRAME; }}
extern \"C\" void academy_solve(void** a) {{ OUTERMOST; solve({solve}); KEEP_FRAME; }}
extern \"C\" void academy_teardown(void**) {{ OUTERMOST; if (teardown) teardown(); KEEP_FRAME; }}
"
    )
}

pub fn oracle(source: &str, arguments: &[Argument]) -> String {
    let (_, inputs) = parameters(arguments, |it| it.role() != Some(Role::Output));
    let (_, all) = parameters(arguments, |_| true);
    let source = source.trim_start_matches('\u{feff}');
    let separator = if inputs.is_empty() { "" } else { ", " };
    format!(
        "{COMMON}{ORACLE}#line 1 \"oracle.cpp\"
{source}
#line 1 \"the call of generate and expect, made from exercise.toml\"
extern \"C\" void academy_generate(uint64_t seed, void** a) {{
    OUTERMOST; generate(seed{separator}{inputs}); expect({all}); KEEP_FRAME;
}}
"
    )
}

/// The types of the wanted arguments, and the expressions that pass them.
fn parameters(arguments: &[Argument], wanted: impl Fn(&Argument) -> bool) -> (String, String) {
    let pass = |index: usize, argument: &Argument| {
        let star = if matches!(argument.shape, Shape::Array { .. }) {
            ""
        } else {
            "*"
        };
        format!("{star}({}*)a[{index}]", argument.element.cpp())
    };
    let (types, values): (Vec<_>, Vec<_>) = (arguments.iter().enumerate())
        .filter(|(_, argument)| wanted(argument))
        .map(|(index, argument)| (argument.parameter_type(), pass(index, argument)))
        .unzip();
    (types.join(", "), values.join(", "))
}
