//! What to do about a file that nothing uses, or one that is not there.

/// Whether `path` is `wanted` as some system or editor has renamed it.
pub(super) fn is_misnamed(path: &str, wanted: &str) -> bool {
    let name = path.trim_end();
    let name = name.strip_suffix(".txt").unwrap_or(name);
    path != wanted && name.eq_ignore_ascii_case(wanted)
}

pub(super) fn renaming(path: &str, wanted: &str) -> String {
    match path.eq_ignore_ascii_case(wanted) {
        true => format!("rename {path} to {wanted}: letter case matters"),
        false => format!("rename `{path}` to {wanted}"),
    }
}

pub(super) fn fix(path: &str) -> &'static str {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    match path.split_once('/') {
        _ if matches!(&*extension, "png" | "jpg" | "jpeg" | "gif" | "webp") => {
            "remove it: a course's pictures are SVG files in diagrams/"
        }
        _ if path.matches('.').count() > 1 => {
            "remove it, or list its language in course.toml and use its original"
        }
        Some(("diagrams", _)) => "remove it, or show it with `![Caption](diagram:ID)`",
        _ if path.contains("/wrong/") => "remove it, or list it under `[[wrong]]`",
        _ => "remove it, correct its name, or list it in course.toml",
    }
}
