//! Gathers the [`Facts`](crate::machine::facts::Facts) that one instruction gives by itself.

use academy_trace::{AccessIntent, Line};

use super::names::Symbol;
use super::provenance::{Derivation, Rule};
use super::reader::{Reader, elements};
use crate::machine::access::PARAMETER_BASE;
use crate::machine::facts::{Arithmetic, Flow, Reach, Root, Site, Step, Strength};
use crate::ptx::{Instruction, Kind, Operand, Space};

/// The learner's line that an instruction belongs to, and whether it came by way of a library.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub line: Option<Line>,
    pub library: bool,
}

/// `reader` has decoded the instruction.
pub fn describe<'a>(reader: &mut Reader<'_, 'a>, written: &Instruction<'a>, origin: Origin) {
    let has = |modifier| written.opcode.split('.').any(|it| it == modifier);
    let of = reader.types.first().copied();
    let flow = match reader.name {
        "mov" | "cvta" => Flow::Move,
        "selp" => Flow::Select,
        "and" | "or" if has("pred") => Flow::SettledBy(reader.name == "or"),
        "shfl" => Flow::Shuffle,
        "ld" | "ldu" | "st" | "atom" | "red" | "cp" | "mbarrier" => Flow::Memory,
        "bra" | "brx" => Flow::Control,
        "call" if reader.operands.contains(&Operand::Name("vprintf", 0)) => Flow::Print,
        _ => Flow::Compute,
    };
    let operations = match reader.name {
        "fma" | "mad" | "mad24" => 2,
        "add" | "sub" | "mul" | "mul24" | "div" | "rem" | "rcp" | "sqrt" | "rsqrt" | "sin"
        | "cos" | "ex2" | "lg2" | "tanh" | "min" | "max" => 1,
        "atom" | "red" => u8::from(has("add")),
        _ => 0,
    };
    let arithmetic = of.filter(|_| operations > 0).map(|of| match of.kind {
        Kind::FloatPair | Kind::BrainFloatPair => (Arithmetic::Float, 2 * operations),
        Kind::Float if of.is_wide() => (Arithmetic::Double, operations),
        _ if of.is_float() => (Arithmetic::Float, operations),
        _ => (Arithmetic::Integer, operations),
    });
    // ptxas turns an integer division by a literal into a multiplication.
    let by_literal = matches!(reader.operands.last(), Some(Operand::Integer(_)));
    let (reads, writes) = (reader.reads.clone(), reader.writes.clone());
    let derivation = derivation(reader, &has);
    let site = site(reader, &has, origin);
    let mut names = reader.operands.iter().filter_map(name_of);
    let is_maths = names.any(|it| it.starts_with("__internal_") || it.starts_with("__cudart_"));
    let is_plain = site
        .as_ref()
        .is_none_or(|it| it.strength == Strength::Plain);
    let reach = match reader.name {
        "ld" | "ldu" if is_plain => Reach::Registers,
        "st" if has("local") || has("param") => Reach::Scratch,
        "call" if is_maths => Reach::Scratch,
        _ => Reach::Anything,
    };
    let facts = &mut reader.names.program.facts;
    facts.uses_maths |= is_maths;
    facts.steps.push(Step {
        library: origin.library,
        reads: reads[usize::from(written.guard.is_some()).min(reads.len())..].to_vec(),
        writes,
        flow,
        arithmetic,
        divides: matches!(reader.name, "div" | "rem" | "rcp") && !by_literal,
        reach,
        site: site.is_some().then_some(facts.sites.len()),
    });
    facts.sites.extend(site);
    reader.names.derivations.push(derivation);
}

fn site(
    reader: &mut Reader<'_, '_>,
    has: &dyn Fn(&'static str) -> bool,
    origin: Origin,
) -> Option<Site> {
    let intent = match reader.name {
        "ld" | "ldu" if !has("param") => AccessIntent::Read,
        "st" if !has("param") => AccessIntent::Write,
        "atom" | "red" => AccessIntent::Atomic,
        "cp" if has("global") => AccessIntent::Read,
        _ => return None,
    };
    let mut addresses = reader.addresses.iter().copied();
    let address = addresses.find(|it| reader.name != "cp" || it.space == Space::Global)?;
    let of = reader.types.first().copied();
    let values = match (intent, reader.operands, of) {
        (AccessIntent::Write, [_, from], Some(of)) => (elements(from).iter())
            .map(|it| reader.source(it, of))
            .collect::<Option<_>>()?,
        _ => Vec::new(),
    };
    let is_atomic =
        intent == AccessIntent::Atomic || ["relaxed", "acquire", "release"].into_iter().any(has);
    Some(Site {
        at: reader.names.program.code.len(),
        line: origin.line,
        library: origin.library,
        intent,
        strength: match is_atomic {
            true => Strength::Atomic,
            false if has("volatile") => Strength::Volatile,
            false => Strength::Plain,
        },
        address,
        values,
        element_bytes: of.map_or(4, |it| it.bytes() as u32),
        float: of.is_some_and(|it| it.is_float()),
        roots: Vec::new(),
        from_data: false,
        uniform: false,
        updates: false,
        only_decides: false,
        acquires: has("cas") || has("exch") && reader.name == "atom",
        overwrites: has("exch"),
        tightens: has("min") || has("max"),
    })
}

fn derivation(reader: &mut Reader<'_, '_>, has: &dyn Fn(&'static str) -> bool) -> Derivation {
    let wide = reader.types.first().is_some_and(|it| it.is_wide());
    let mut named = reader.operands.iter().filter_map(|operand| match operand {
        Operand::Address(inner) => name_of(inner),
        other => name_of(other),
    });
    let variable = named.find_map(|name| reader.names.variables.get(name).copied());
    let parameter = reader
        .addresses
        .first()
        .filter(|it| it.space == Space::Param);
    let parameter = parameter.and_then(|it| it.offset.checked_sub(PARAMETER_BASE));
    let local = local_array(reader);
    let rule = match (reader.name, parameter) {
        ("ld", Some(offset)) if wide => Rule::Parameter(offset as usize),
        ("ld", Some(_)) => Rule::Nothing,
        ("ld" | "ldu" | "atom", _) => Rule::Load {
            wide,
            data: !has("param") && !has("const"),
        },
        _ if reader.types.iter().any(|it| it.is_float()) => Rule::Nothing,
        ("mov" | "cvta" | "cvt" | "add" | "selp" | "and" | "or" | "xor", _) => Rule::Any,
        ("mad", _) => Rule::Last,
        ("sub", _) => Rule::Difference,
        ("shfl", _) => Rule::Load {
            wide: true,
            data: false,
        },
        _ => Rule::Nothing,
    };
    Derivation {
        rule,
        variable: local.or(variable).map(Root::Variable),
        fences: matches!(reader.name, "membar" | "fence")
            || ["acquire", "release", "acq_rel"].into_iter().any(has),
    }
}

fn name_of<'a>(operand: &Operand<'a>) -> Option<&'a str> {
    match operand {
        Operand::Name(name, _) => Some(name),
        _ => None,
    }
}

/// nvcc packs a function's local arrays into one variable, and takes the address of each by
/// adding its offset to the stack pointer.
fn local_array(reader: &mut Reader<'_, '_>) -> Option<usize> {
    match (reader.name, reader.operands) {
        ("mov", [Operand::Name("%SPL", _), Operand::Name(depot, 0)]) => {
            if let Symbol::Frame(slot) = reader.names.resolve(depot)? {
                reader.names.depot = Some((slot, reader.names.program.facts.variables.len()));
            }
            None
        }
        (
            "add",
            [
                _,
                Operand::Name("%SP" | "%SPL", 0),
                Operand::Integer(offset),
            ],
        ) => reader.names.local_array(*offset),
        _ => None,
    }
}
