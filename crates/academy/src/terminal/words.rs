//! The language of a command's output, and text that cannot steer a terminal.

use std::io::{self, Write};

use academy_i18n::Locale;
use serde::Serialize;

/// The message `terminal-ID`, with named arguments.
macro_rules! say {
    ($locale:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $locale.message(
            &academy_trace::Message::new(format!("terminal-{}", $id))
                $(.with(stringify!($name), &$value))*
        )
    };
}
pub(crate) use say;

#[derive(clap::Args)]
pub struct Language {
    /// The language of the output, such as en or ja [default: the system's]
    #[arg(long, env = "ACADEMY_LANG", value_name = "TAG", value_parser = known)]
    lang: Option<Locale>,
}

impl Language {
    pub fn locale(&self) -> Locale {
        let set = |name| std::env::var(name).ok().filter(|it| !it.is_empty());
        let system = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
        let system = system.and_then(|it| Locale::from_tag(it.split(['_', '.', '-']).next()?));
        self.lang.or(system).unwrap_or_default()
    }
}

fn known(tag: &str) -> Result<Locale, String> {
    let all: Vec<_> = Locale::all().map(Locale::tag).collect();
    Locale::from_tag(tag).ok_or_else(|| format!("the languages are {}", all.join(", ")))
}

/// An escape code's first character, or one that reorders the text around it.
fn steers(character: char) -> bool {
    (character.is_control() && !matches!(character, '\n' | '\t'))
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    text.replace(steers, "\u{fffd}")
}

/// Makes all that is written [`printable`], so that no caller can forget to.
pub struct Plain<W>(pub W);

impl<W: Write> Write for Plain<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = printable(&String::from_utf8_lossy(bytes));
        self.0.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn stdout() -> Plain<io::Stdout> {
    Plain(io::stdout())
}

/// Progress and asides go to standard error, which leaves the result alone on standard output.
pub fn note(text: &str) {
    _ = writeln!(Plain(io::stderr()), "{text}");
}

/// Nothing is lost: JSON's own escapes stand for what would steer.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut text = String::new();
    for character in serde_json::to_string_pretty(value)?.chars() {
        match steers(character) {
            true => text += &format!("\\u{:04x}", u32::from(character)),
            false => text.push(character),
        }
    }
    writeln!(io::stdout(), "{text}")
}

/// By columns on the screen, of which a Japanese character takes two.
pub fn padded(text: &str, width: usize) -> String {
    console::pad_str(text, width, console::Alignment::Left, None).into_owned()
}
