//! An exercise's arguments, worked out at one back end's sizes.

use std::collections::BTreeSet;

use academy_trace::{
    Argument, Backend, Bytes, Element, Exercise, Placement, Role, Shape, Workload,
};
use serde::Deserialize;

use super::Kind;
use super::checks::{self, Inspection};
use crate::load::{Table, budget};

/// Beyond this an `f64` no longer holds every whole number.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

/// The entries of `[sizes]` on one back end.
pub(super) struct Sizes {
    pub backend: Backend,
    names: Vec<String>,
    values: Vec<f64>,
}

impl Sizes {
    fn none(backend: Backend) -> Self {
        Self {
            backend,
            names: Vec::new(),
            values: Vec::new(),
        }
    }

    fn load(table: &Table<'_>, backend: Backend) -> Self {
        let (mut sizes, constants) = (Self::none(backend), Self::none(backend));
        for name in table.keys() {
            check_name(table, &name, &name);
            let value = match table.is_table(&name).then(|| table.table(&name)).flatten() {
                Some(each) => {
                    each.require("gpu");
                    each.require("emulator");
                    each.finish();
                    constants.whole(&each, backend.as_str())
                }
                None => constants.whole(table, &name),
            };
            sizes
                .values
                .push(value.map_or(f64::NAN, |value| value as f64));
            sizes.names.push(name);
        }
        sizes
    }

    /// The value of the expression at `key`, which must be a whole number.
    pub fn whole(&self, table: &Table<'_>, key: &str) -> Option<u64> {
        if !table.at.spend(self.names.len() * budget::NODE) {
            return None;
        }
        let value = table.expression(key, &self.names)?.evaluate(&self.values);
        match value {
            // `1.1 * n` may miss a whole number by a rounding error.
            Some(value)
                if (0.0..=MAX_WHOLE).contains(&value) && (value - value.round()).abs() < 1e-6 =>
            {
                return Some(value.round() as u64);
            }
            // The size itself has been reported.
            None if self.values.iter().any(|size| size.is_nan()) => {}
            _ => {
                let value = value.map_or("undefined".to_owned(), |value| value.to_string());
                let problem = format!("`{key}` is {value} on the {}", self.backend.as_str());
                let fix =
                    "make it a whole number from 0 to 2^53, with `ceil` or `floor` if need be";
                table.place(key).fault(problem, fix);
            }
        }
        None
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DeclaredRole {
    Input,
    Output,
    Scalar,
    Size,
}

pub(super) fn load(table: &Table<'_>, kind: Kind, backend: Backend) -> Workload {
    let (sizes, arguments) = sized(table, kind, backend);
    let (small, small_arguments) = sized(table, kind, Backend::Emulator);
    let lengths = small_arguments.iter().filter_map(|it| match it.shape {
        Shape::Array { length, .. } => Some(length),
        _ => None,
    });
    let inspection = Inspection {
        sizes: small,
        elements: lengths.max(),
    };
    Workload {
        arguments,
        checks: checks::load(table, &sizes, &inspection),
    }
}

fn sized(table: &Table<'_>, kind: Kind, backend: Backend) -> (Sizes, Vec<Argument>) {
    let (mut sizes, mut arguments) = (Sizes::none(backend), Vec::new());
    if kind == Kind::Function {
        if let Some(table) = table.table("sizes") {
            sizes = Sizes::load(&table, backend);
        }
        let (tables, mut seen) = (table.tables("arguments"), BTreeSet::new());
        arguments.extend(
            tables
                .iter()
                .filter_map(|table| argument(table, &sizes, &mut seen)),
        );
        if arguments.len() == tables.len() {
            check_whole(table, &arguments, backend);
        }
    }
    (sizes, arguments)
}

fn check_whole(table: &Table<'_>, arguments: &[Argument], backend: Backend) {
    let at = table.place("arguments");
    if !arguments
        .iter()
        .any(|argument| argument.role() == Some(Role::Output))
    {
        at.fault(
            "`solve` has no output",
            "add `[[arguments]]` with `role = \"output\"`",
        );
    }
    if arguments.len() > Exercise::MAX_ARGUMENTS {
        at.fault(
            format!("there are more than {} arguments", Exercise::MAX_ARGUMENTS),
            "merge some",
        );
    }
    let bytes: Bytes = arguments.iter().map(Argument::bytes).sum();
    if bytes > Exercise::MAX_ARGUMENT_BYTES {
        let problem = format!("the arguments hold {bytes} on the {}", backend.as_str());
        at.fault(
            problem,
            format!("keep them within {}", Exercise::MAX_ARGUMENT_BYTES),
        );
    }
}

fn argument(table: &Table<'_>, sizes: &Sizes, seen: &mut BTreeSet<String>) -> Option<Argument> {
    let name: Option<String> = table.required("name");
    if let Some(name) = &name {
        check_name(table, "name", name);
        table.place("name").check_unique(name, seen);
    }
    let element: Option<Element> = table.required("type");
    let shape = match table.required("role")? {
        DeclaredRole::Input => array(table, sizes, Role::Input),
        DeclaredRole::Output => array(table, sizes, Role::Output),
        DeclaredRole::Scalar => Some(Shape::Scalar),
        DeclaredRole::Size => (name.as_ref().zip(element))
            .and_then(|(name, element)| size(table, sizes, name, element)),
    };
    table.finish();
    Some(Argument {
        name: name?,
        element: element?,
        shape: shape?,
    })
}

fn array(table: &Table<'_>, sizes: &Sizes, role: Role) -> Option<Shape> {
    let memory = table.optional("memory").unwrap_or(Placement::Pageable);
    table.require("length");
    let length = sizes.whole(table, "length")?;
    if length == 0 {
        let problem = format!("the array is empty on the {}", sizes.backend.as_str());
        table
            .place("length")
            .fault(problem, "make `length` at least 1");
    }
    Some(Shape::Array {
        length,
        role,
        memory,
    })
}

fn size(table: &Table<'_>, sizes: &Sizes, name: &str, element: Element) -> Option<Shape> {
    let Some(index) = sizes.names.iter().position(|known| known == name) else {
        table
            .place("name")
            .fault(format!("there is no size `{name}`"), "add it to `[sizes]`");
        return None;
    };
    let value = sizes.values[index] as u64;
    let fits = match element {
        Element::Float | Element::Double => false,
        Element::Byte => u8::try_from(value).is_ok(),
        Element::Int => i32::try_from(value).is_ok(),
        Element::Unsigned => u32::try_from(value).is_ok(),
        Element::LongLong | Element::Size => true,
    };
    if !fits {
        let problem = format!("`{}` is no type for a size of {value}", element.cpp());
        table.place("type").fault(problem, "use `size_t`");
    }
    Some(Shape::Size { value })
}

/// Names end up in generated C++.
fn check_name(table: &Table<'_>, key: &str, name: &str) {
    let valid = name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !valid {
        let fix = "use a letter, then at most 63 letters, digits and underscores";
        table
            .place(key)
            .fault(format!("`{name}` is not a C++ name"), fix);
    }
}
