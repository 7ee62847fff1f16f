//! JSON Schema as the reference words it.

use serde_json::Value;

/// Descriptions are Markdown, of which they use paragraphs and code.
pub struct Prose(pub Vec<Vec<(bool, String)>>);

impl Prose {
    /// Each paragraph as pieces, and whether each is code.
    pub fn of(described: &Value) -> Self {
        let mut holders = [described].into_iter().chain(alternatives(described));
        let text = holders.find_map(|it| it["description"].as_str());
        let paragraphs = text.into_iter().flat_map(|text| text.split("\n\n"));
        let paragraphs = paragraphs.filter(|it| !it.is_empty()).map(|paragraph| {
            let pieces = paragraph.split('`').enumerate();
            pieces
                .map(|(index, piece)| (index % 2 == 1, piece.to_owned()))
                .collect()
        });
        Self(paragraphs.collect())
    }
}

/// A type, as pieces, and whether each is the name of a schema.
#[derive(Default)]
pub struct Kind<'a>(pub Vec<(bool, &'a str)>);

impl<'a> Kind<'a> {
    pub fn of(schema: &'a Value) -> Self {
        let mut choices: Vec<_> = alternatives(schema).map(|it| Self::of(it).0).collect();
        if let Some(reference) = schema["$ref"].as_str() {
            choices.push(vec![(
                true,
                reference.rsplit('/').next().unwrap_or_default(),
            )]);
        }
        let named = schema.get("enum").unwrap_or(&schema["type"]);
        for name in strings(named) {
            choices.push(match (name, schema["format"].as_str()) {
                ("array", _) => [vec![(false, "array of ")], Self::of(&schema["items"]).0].concat(),
                ("string", Some(format)) => {
                    vec![(false, "string ("), (false, format), (false, ")")]
                }
                _ => vec![(false, name)],
            });
        }
        Self(choices.join(&(false, " | ")))
    }
}

pub struct Field<'a> {
    pub name: String,
    /// `path`, `query`, `header` or `body`; empty in a schema.
    pub place: &'a str,
    pub is_required: bool,
    pub kind: Kind<'a>,
    pub description: Prose,
}

impl<'a> Field<'a> {
    pub fn parameter(parameter: &'a Value) -> Self {
        Self {
            name: parameter["name"].as_str().unwrap_or_default().to_owned(),
            place: parameter["in"].as_str().unwrap_or_default(),
            is_required: parameter["required"] == true,
            kind: Kind::of(&parameter["schema"]),
            description: Prose::of(parameter),
        }
    }

    /// With those of any object within that has no name of its own, as `outer.inner`.
    pub fn all_of(document: &'a Value, schema: &'a Value, place: &'a str) -> Vec<Self> {
        let schema = resolve(document, schema);
        let parts = schema["allOf"].as_array().into_iter().flatten();
        let mut all: Vec<_> = parts
            .flat_map(|it| Self::all_of(document, it, place))
            .collect();
        for (name, property) in entries(&schema["properties"]) {
            all.push(Self {
                name: name.to_owned(),
                place,
                is_required: strings(&schema["required"]).any(|it| it == name),
                kind: Kind::of(property),
                description: Prose::of(property),
            });
            let inner = property.get("items").unwrap_or(property);
            if inner.get("$ref").is_none() {
                all.extend(
                    Self::all_of(document, inner, place)
                        .into_iter()
                        .map(|field| Self {
                            name: format!("{name}.{}", field.name),
                            ..field
                        }),
                );
            }
        }
        all
    }
}

pub fn entries(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let entries = object.as_object().into_iter().flatten();
    entries.map(|(key, value)| (key.as_str(), value))
}

/// A string, or each of an array's.
pub fn strings(value: &Value) -> impl Iterator<Item = &str> {
    let items = value.as_array().into_iter().flatten();
    [value].into_iter().chain(items).filter_map(Value::as_str)
}

/// What `value` refers to, or else itself.
pub fn resolve<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    let pointer = value["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
    pointer.and_then(|it| document.pointer(it)).unwrap_or(value)
}

fn alternatives(schema: &Value) -> impl Iterator<Item = &Value> {
    schema["oneOf"].as_array().into_iter().flatten()
}
