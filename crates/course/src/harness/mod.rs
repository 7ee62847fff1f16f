//! C++ with which a learner builds, checks and times an answer on a GPU of their own.
//!
//! It is made from the arguments and the oracle, and never from a solution.

use academy_trace::{Argument, Placement, Role, Rule, Shape, Tolerance, Workload};

use crate::Exercise;

const FUNCTION: &str = include_str!("function.h");
const PROGRAM: &str = include_str!("program.h");

/// The file that the learner edits, and the one that [`Exercise::harness`] is saved as.
pub const ANSWER_FILE: &str = "answer.cu";
pub const HARNESS_FILE: &str = "harness.cpp";

/// The command that makes `./harness` from those two.
pub fn nvcc_line(is_program: bool) -> String {
    let wrap = if is_program {
        " -Xlinker --wrap=main"
    } else {
        ""
    };
    format!(
        "nvcc -O2 -arch=native -lineinfo --extended-lambda -Xcompiler -ffp-contract=off{wrap} \
         {ANSWER_FILE} {HARNESS_FILE} -o harness"
    )
}

impl Exercise {
    /// Whether the harness can tell a right output from a wrong one.
    pub fn harness_checks_output(&self) -> bool {
        self.share_oracle && (self.spec.harness.is_some() || self.recorded.is_some())
    }

    pub fn harness(&self) -> String {
        let (id, line) = (&self.id, nvcc_line(self.spec.harness.is_none()));
        let checked = self.harness_checks_output();
        let (library, own) = match &self.spec.harness {
            Some(harness) => (
                [academy_trace::Harness::ORACLE_HEADER, FUNCTION].concat(),
                self.calls(checked.then_some(&harness.oracle)),
            ),
            None => (PROGRAM.to_owned(), self.expected_output()),
        };
        format!(
            "// Runs, checks and times an answer to `{id}` on this machine's GPU:\n//\n\
             //     {line}\n//     ./harness\n//\n\
             // It checks the output alone. The exercise's other checks need `academy submit`.\n\n\
             {library}\n{own}"
        )
    }

    fn expected_output(&self) -> String {
        let recorded = self.recorded.as_ref().filter(|_| self.share_oracle);
        let expected = recorded.map_or("nullptr".to_owned(), |it| literal(&it.stdout));
        format!(
            "extern \"C\" int __wrap_main(int count, char** arguments) {{\n    \
             return harness::run(count, arguments, {}, {expected});\n}}\n",
            tolerance(&self.spec.gpu)
        )
    }

    fn calls(&self, oracle: Option<&String>) -> String {
        let arguments = &self.spec.gpu.arguments;
        let list = |wanted: fn(&Argument) -> bool, each: fn(&Argument) -> String| {
            let all = arguments.iter().filter(|it| wanted(it)).map(each);
            all.collect::<Vec<_>>().join(", ")
        };
        let is_size = |it: &Argument| it.role().is_none();
        let solve_types = list(|_| true, Argument::parameter_type);
        let setup_types = list(is_size, Argument::parameter_type);
        let given = list(|_| true, |it| value(it, ".given"));
        let sizes = list(is_size, |it| value(it, ""));
        let arrays = list(is_array, |it| format!("&{}", value(it, "")));
        let inputs = list(
            |it| it.role() != Some(Role::Output),
            |it| value(it, ".right.data()"),
        );
        let all = list(|_| true, |it| value(it, ".right.data()"));
        let comma = if inputs.is_empty() { "" } else { ", " };
        let (oracle, prepare) = match oracle {
            Some(source) => (
                enclosed(source),
                format!(
                    "[&](uint64_t seed) {{\n        oracle::generate(seed{comma}{inputs});\n        \
                     oracle::expect({all});\n    }}"
                ),
            ),
            None => (String::new(), "nullptr".to_owned()),
        };
        let (small, full) = (declare(&self.spec.emulator), declare(&self.spec.gpu));
        format!(
            "{oracle}void solve({solve_types});
__attribute__((weak)) void setup({setup_types});
__attribute__((weak)) void teardown();

int main(int count, char** arguments) {{
    harness::Exercise exercise;
#ifdef SMALL  // The emulator's sizes, which suit a debugger or compute-sanitizer.
{small}#else
{full}#endif
    exercise.arrays = {{{arrays}}};
    exercise.prepare = {prepare};
    exercise.setup = [&] {{ if (setup) setup({sizes}); }};
    exercise.solve = [&] {{ solve({given}); }};
    exercise.teardown = [] {{ if (teardown) teardown(); }};
    return exercise.run(count > 1 ? strtoull(arguments[1], nullptr, 10) : std::random_device()());
}}
"
        )
    }
}

fn is_array(argument: &Argument) -> bool {
    matches!(argument.shape, Shape::Array { .. })
}

/// The prefix keeps an author's name from hiding one of ours.
fn value(argument: &Argument, member_of_array: &str) -> String {
    let member = if is_array(argument) {
        member_of_array
    } else {
        ""
    };
    format!("arg_{}{member}", argument.name)
}

fn declare(workload: &Workload) -> String {
    let mut code = format!("    exercise.tolerance = {};\n", tolerance(workload));
    for argument in &workload.arguments {
        let (element, name) = (argument.element.cpp(), &argument.name);
        code += &match argument.shape {
            Shape::Size { value } => format!("    const {element} arg_{name} = {value};\n"),
            Shape::Scalar => format!("    {element} arg_{name} = 1;\n"),
            Shape::Array {
                length,
                role,
                memory,
            } => {
                let role = match role {
                    Role::Input => "input",
                    Role::Output => "output",
                };
                let memory = match memory {
                    Placement::Pageable => "pageable",
                    Placement::Pinned => "pinned",
                    Placement::Device => "device",
                };
                format!(
                    "    harness::Array<{element}> arg_{name}(\"{name}\", {length}, \
                     harness::{role}, harness::{memory});\n"
                )
            }
        };
    }
    code
}

fn tolerance(workload: &Workload) -> String {
    let found = workload.checks.iter().find_map(|check| match check.rule {
        Rule::Output { tolerance } => Some(tolerance),
        _ => None,
    });
    let Tolerance { absolute, relative } = found.unwrap_or_default();
    format!("{{{absolute:e}, {relative:e}}}")
}

/// In a namespace, so that its helpers cannot clash with the learner's. Its headers come first,
/// and their guards then keep them out of the namespace.
fn enclosed(oracle: &str) -> String {
    let is_include = |line: &&str| {
        let directive = line.trim_start().strip_prefix('#');
        directive.is_some_and(|rest| rest.trim_start().starts_with("include"))
    };
    let headers: String = oracle.split_inclusive('\n').filter(is_include).collect();
    let oracle = oracle.trim_end();
    format!("{headers}\nnamespace oracle {{\n{oracle}\n}}  // namespace oracle\n\n")
}

fn literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => literal += "\\n\"\n        \"",
            b' '..=b'~' if !b"\"\\?".contains(&byte) => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}
