//! Edits the lists in a TOML file, and leaves its comments and layout as they are.
//!
//! Each function gives `None` if the text is not valid TOML, or lacks what is to be edited.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

type Value<'a> = Spanned<DeValue<'a>>;

pub fn quoted(text: &str) -> String {
    // JSON's strings are TOML's too.
    serde_json::Value::from(text).to_string()
}

/// A key outside any table.
pub fn read_string(text: &str, key: &str) -> Option<String> {
    Some(
        root(text)?
            .get_ref()
            .get(key)?
            .get_ref()
            .as_str()?
            .to_owned(),
    )
}

pub fn set_string(text: &str, key: &str, value: &str) -> Option<String> {
    splice(text, root(text)?.get_ref().get(key)?.span(), &quoted(value))
}

/// Whether the list has an entry of this name.
pub fn has(text: &str, list: &str, name: &str) -> bool {
    root(text).is_some_and(|root| find(&root, list, name).is_some())
}

/// Adds a `[[list]]` after the last one. Each of `pairs` is `key = value`, perhaps under comments.
pub fn add_table(text: &str, list: &str, pairs: &[String]) -> Option<String> {
    let root = root(text)?;
    let table = format!("[[{list}]]\n{}", pairs.join("\n"));
    match root.get_ref().get(list) {
        None if text.trim().is_empty() => Some(table + "\n"),
        None => Some(format!("{}\n\n{table}\n", text.trim_end())),
        Some(tables) if text[tables.span()].starts_with("[[") => {
            let at = line_end(text, extent(tables));
            splice(text, at..at, &format!("\n\n{table}"))
        }
        Some(array) => push(text, array, &format!("{{\n{}\n}}", pairs.join(",\n"))),
    }
}

/// Adds to a list of strings: that of a lesson, or else one outside any table.
pub fn add_name(text: &str, lesson: Option<&str>, list: &str, name: &str) -> Option<String> {
    let root = root(text)?;
    let table = match lesson {
        Some(id) => find(&root, "lessons", id)?.entry(),
        None => &root,
    };
    let name = quoted(name);
    match table.get_ref().get(list) {
        Some(array) if array.get_ref().is_array() => push(text, array, &name),
        Some(one) => splice(
            text,
            one.span(),
            &format!("[{}, {name}]", &text[one.span()]),
        ),
        None => {
            let after = table.get_ref().get("id")?.span().end;
            let (at, gap) = match text[table.span()].starts_with('{') {
                true => (after, ", "),
                false => (line_end(text, after), "\n"),
            };
            splice(text, at..at, &format!("{gap}{list} = [{name}]"))
        }
    }
}

pub fn rename(text: &str, list: &str, name: &str, to: &str) -> Option<String> {
    let root = root(text)?;
    splice(
        text,
        name_of(find(&root, list, name)?.entry()).span(),
        &quoted(to),
    )
}

pub fn remove(text: &str, list: &str, name: &str) -> Option<String> {
    let root = root(text)?;
    let found = find(&root, list, name)?;
    let Range { start, end } = found.entry().span();
    if text[start..].starts_with("[[") {
        let start = text[..start].trim_end().len();
        return splice(text, start..line_end(text, extent(found.entry())), "");
    }
    let range = match (
        found.index.checked_sub(1),
        found.entries.get(found.index + 1),
    ) {
        (_, Some(next)) => start..next.span().start,
        (Some(previous), None) => found.entries[previous].span().end..end,
        // With the comma that may follow it.
        (None, None) => start..found.array.span().end - 1,
    };
    splice(text, range, "")
}

struct Found<'a> {
    array: &'a Value<'a>,
    entries: &'a [Value<'a>],
    index: usize,
}

impl<'a> Found<'a> {
    fn entry(&self) -> &'a Value<'a> {
        &self.entries[self.index]
    }
}

/// Exercises are listed by their lessons, and all else at the top.
fn find<'a>(root: &'a Value<'a>, list: &str, name: &str) -> Option<Found<'a>> {
    let holders = match list {
        "exercises" => root.get_ref().get("lessons")?.get_ref().as_array()?,
        _ => std::slice::from_ref(root),
    };
    holders.iter().find_map(|holder| {
        let array = holder.get_ref().get(list)?;
        let entries: &[_] = array.get_ref().as_array()?;
        let is_it = |entry| name_of(entry).get_ref().as_str() == Some(name);
        let index = entries.iter().position(is_it)?;
        Some(Found {
            array,
            entries,
            index,
        })
    })
}

fn name_of<'a>(entry: &'a Value<'a>) -> &'a Value<'a> {
    let key = |key| entry.get_ref().get(key);
    key("id").or_else(|| key("file")).unwrap_or(entry)
}

fn root(text: &str) -> Option<Value<'_>> {
    // An upload's files may be far larger than any that is edited.
    if text.len() > crate::studio::MAX_FILE.usize() {
        return None;
    }
    let table = DeTable::parse(text).ok()?.into_inner();
    Some(Spanned::new(0..0, DeValue::Table(table)))
}

fn push(text: &str, array: &Value<'_>, item: &str) -> Option<String> {
    let (at, gap) = match array.get_ref().as_array()?.last() {
        Some(last) => (last.span().end, ", "),
        None => (array.span().start + 1, ""),
    };
    splice(text, at..at, &format!("{gap}{item}"))
}

/// Where a value ends. The span of a table with a header is only that header.
fn extent(value: &Value<'_>) -> usize {
    let inner = match value.get_ref() {
        DeValue::Table(table) => table.values().map(extent).max(),
        DeValue::Array(array) => array.iter().map(extent).max(),
        _ => None,
    };
    value.span().end.max(inner.unwrap_or(0))
}

fn line_end(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |at| from + at)
}

/// Never turns a valid file into an invalid one.
fn splice(text: &str, range: Range<usize>, with: &str) -> Option<String> {
    let new = format!("{}{with}{}", &text[..range.start], &text[range.end..]);
    root(&new).is_some().then_some(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAYOUTS: [&str; 3] = [
        "id = 'c' # ours\n\n[[lessons]]\nid = \"a\" # first\nexercises = [\"x\", \"y\",]\n\n\
         [[lessons]]\nid = \"b\"\n\n[findings]\nk = \"v\"\n",
        "id = \"c\" # ours\nlessons = [{ id = \"a\", exercises = [\n\"x\", # ]\n\"y\"] }, {id='b'}]",
        "# 日本語 # ours\nid=\"c\"\n[[ lessons ]]\nexercises=['x','y']\nid='a'\n[[lessons]]\nid='b'",
    ];

    fn outline(text: &str) -> String {
        let table: toml::Table = text.parse().unwrap();
        let lessons = table["lessons"].as_array().unwrap().iter().map(|lesson| {
            let exercises = lesson.get("exercises").map(ToString::to_string);
            format!("{}{}", lesson["id"], exercises.unwrap_or_default())
        });
        lessons.collect::<Vec<_>>().join(" ").replace('"', "")
    }

    #[test]
    fn lists_are_edited_alike_however_they_are_written() {
        for text in LAYOUTS {
            let text = add_table(text, "lessons", &["id = \"c\"".to_owned()]).unwrap();
            let text = add_name(&text, Some("b"), "exercises", "z").unwrap();
            let text = add_name(&text, Some("a"), "exercises", "w").unwrap();
            assert_eq!(outline(&text), "a[x, y, w] b[z] c");
            let text = rename(&text, "exercises", "y", "why").unwrap();
            let text = ["x", "w", "z"]
                .iter()
                .fold(text, |text, name| remove(&text, "exercises", name).unwrap());
            assert_eq!(outline(&text), "a[why] b[] c");
            let text = remove(&text, "lessons", "b").unwrap();
            let text = add_name(&text, None, "pages", "p").unwrap();
            assert_eq!(outline(&text), "a[why] c");
            assert!(
                has(&text, "pages", "p") && text.contains("# ours"),
                "{text}"
            );
        }
    }

    #[test]
    fn any_title_stays_one_string() {
        let title = "\"\"\" \\ ' # 転送\nid = 1";
        let text = set_string("title = 'a'\nid = 'b'", "title", title).unwrap();
        assert_eq!(read_string(&text, "title").as_deref(), Some(title));
        assert_eq!(add_name("id = ", None, "pages", "p"), None);
    }
}
