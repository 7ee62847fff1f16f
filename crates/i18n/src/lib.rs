//! The interface's text in every language.
//!
//! Each folder of `locales/` is a language, and all its `.ftl` files form one set of messages.
//! A message that a language lacks falls back to English.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::LazyLock;

use academy_trace::{Message, Report};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, accepted_languages, negotiate_languages};
use unic_langid::LanguageIdentifier;

#[derive(rust_embed::Embed)]
#[folder = "../../locales"]
#[include = "*/*.ftl"]
struct Files;

struct Language {
    tag: String,
    id: LanguageIdentifier,
    bundle: FluentBundle<FluentResource>,
    /// Message ids, which a bundle cannot list.
    ids: BTreeSet<String>,
    faults: Vec<String>,
}

impl AsRef<LanguageIdentifier> for Language {
    fn as_ref(&self) -> &LanguageIdentifier {
        &self.id
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let mut languages = BTreeMap::new();
    for path in Files::iter() {
        let (Some((tag, _)), Some(file)) = (path.split_once('/'), Files::get(&path)) else {
            continue;
        };
        languages
            .entry((tag != "en", tag.to_owned()))
            .or_insert_with(|| Language::new(tag))
            .add(&path, String::from_utf8_lossy(&file.data).into_owned());
    }
    languages.into_values().collect()
});

impl Language {
    fn new(tag: &str) -> Self {
        let id: LanguageIdentifier = tag.parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![id.clone()]);
        // Isolation marks would end up in terminals, JSON and copied code.
        bundle.set_use_isolating(false);
        Self {
            tag: tag.to_owned(),
            id,
            bundle,
            ids: BTreeSet::new(),
            faults: Vec::new(),
        }
    }

    fn add(&mut self, path: &str, text: String) {
        let resource = FluentResource::try_new(text).unwrap_or_else(|(resource, errors)| {
            self.faults
                .extend(errors.iter().map(|error| format!("{path}: {error:?}")));
            resource
        });
        self.ids
            .extend(resource.entries().filter_map(|entry| match entry {
                fluent_syntax::ast::Entry::Message(message) => Some(message.id.name.to_owned()),
                _ => None,
            }));
        if let Err(errors) = self.bundle.add_resource(resource) {
            self.faults
                .extend(errors.iter().map(|error| format!("{path}: {error}")));
        }
    }

    fn format(&self, id: &str, args: Option<&FluentArgs<'_>>) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let text = self.bundle.format_pattern(pattern, args, &mut Vec::new());
        Some(text.into_owned())
    }
}

/// A language that the interface has. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locale(usize);

impl Locale {
    pub const ENGLISH: Self = Self(0);

    /// English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::all().find(|locale| locale.tag().eq_ignore_ascii_case(tag))
    }

    /// The best match for an `Accept-Language` header.
    pub fn negotiate(header: &str) -> Self {
        let wanted = accepted_languages::parse(header);
        negotiate_languages(&wanted, &LANGUAGES, None, NegotiationStrategy::Filtering)
            .first()
            .and_then(|language| Self::from_tag(&language.tag))
            .unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        &LANGUAGES[self.0].tag
    }

    /// Plain text, to be escaped like any other. An unknown id stands for itself.
    pub fn text(self, id: &str) -> String {
        self.format(id, None)
    }

    /// An argument that is a whole number can choose a plural form.
    pub fn message(self, message: &Message) -> String {
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value.parse::<u32>() {
                Ok(number) if number.to_string() == *value => args.set(name, number),
                _ => args.set(name, FluentValue::from(value.as_str())),
            }
        }
        let mut text = self.format(&message.id, Some(&args));
        for next in &message.then {
            text += &self.text("sentence-gap");
            text += &self.message(next);
        }
        text
    }

    /// Every message whose id starts with `prefix`, for a script to fill in. An argument is
    /// left as `{$name}`, so these messages cannot select on one.
    pub fn templates(self, prefix: &str) -> BTreeMap<&'static str, String> {
        LANGUAGES[0]
            .ids
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .take_while(|id| id.starts_with(prefix))
            .map(|id| (id.as_str(), self.text(id)))
            .collect()
    }

    /// Writes the report's sentences in this language. One that only the release which made the
    /// report can word stays as that wrote it.
    pub fn localise(self, report: &mut Report) {
        let word = |sentence: &mut String, message: &Message| {
            if sentence.is_empty() || Self::knows(message) {
                *sentence = self.message(message);
            }
        };
        for check in &mut report.checks {
            word(&mut check.title, &check.title_text);
            word(&mut check.message, &check.text);
        }
        for finding in &mut report.findings {
            word(&mut finding.message, &finding.text);
        }
    }

    fn knows(message: &Message) -> bool {
        Self::ENGLISH.has(&message.id) && message.then.iter().all(Self::knows)
    }

    pub fn has(self, id: &str) -> bool {
        LANGUAGES[self.0].bundle.has_message(id)
    }

    fn format(self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        LANGUAGES[self.0]
            .format(id, args)
            .or_else(|| LANGUAGES[0].format(id, args))
            .unwrap_or_else(|| id.to_owned())
    }

    /// Syntax errors and repeated ids in this language's files.
    pub fn faults(self) -> &'static [String] {
        &LANGUAGES[self.0].faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_parses_and_no_id_is_repeated() {
        for locale in Locale::all() {
            assert_eq!(locale.faults(), [] as [String; 0]);
        }
    }

    #[test]
    fn japanese_has_exactly_the_english_messages() {
        let japanese = Locale::from_tag("ja").unwrap();
        let missing = |from: Locale, to: Locale| -> Vec<_> {
            let ids = LANGUAGES[from.0].ids.iter();
            ids.filter(|id| !to.has(id)).collect()
        };
        assert_eq!(missing(Locale::ENGLISH, japanese), [] as [&String; 0]);
        assert_eq!(missing(japanese, Locale::ENGLISH), [] as [&String; 0]);
    }

    #[test]
    fn a_sentence_from_another_release_stays_as_it_was_written() {
        use academy_trace::{Finding, Severity, Status};

        let mut report = Report::new(Status::Failed, None);
        for id in ["finding-limit-contexts", "finding-of-another-release"] {
            let mut finding = Finding::new("any", Severity::Error, None, Message::new(id));
            finding.message = "As written.".into();
            report.findings.push(finding);
        }
        Locale::ENGLISH.localise(&mut report);
        assert!(report.findings[0].message.contains("second CUDA context"));
        assert_eq!(report.findings[1].message, "As written.");
    }

    #[test]
    fn the_browsers_first_known_language_wins() {
        assert_eq!(Locale::negotiate("tlh, ja-JP;q=0.9, en;q=0.8").tag(), "ja");
        assert_eq!(Locale::negotiate("en-GB, ja;q=0.5").tag(), "en");
        assert_eq!(Locale::negotiate("tlh").tag(), "en");
        assert_eq!(Locale::negotiate("").tag(), "en");
    }

    #[test]
    fn arguments_are_filled_in_or_left_for_a_script() {
        let message = Message::new("finding-platform-error").with("cause", "007");
        assert!(Locale::ENGLISH.message(&message).contains("007"));
        let templates = Locale::ENGLISH.templates("finding-platform-error");
        assert!(templates["finding-platform-error"].contains("{$cause}"));
    }
}
