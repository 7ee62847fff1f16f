//! The log, on standard error.

use std::io::IsTerminal;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

#[derive(clap::Args)]
#[command(next_help_heading = "The log")]
pub struct LogOptions {
    /// error, warn, info, or debug for a line a request [default: info when serving, else warn]
    #[arg(long, env = "ACADEMY_LOG_LEVEL", value_name = "LEVEL", global = true)]
    #[arg(hide_short_help = true)]
    log_level: Option<Level>,
    /// With json, each line is one object
    #[arg(long, env = "ACADEMY_LOG_FORMAT", value_name = "FORMAT", global = true)]
    #[arg(default_value = "text", ignore_case = true, hide_short_help = true)]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogOptions {
    pub fn start(self, is_service: bool) {
        let usual = if is_service { Level::INFO } else { Level::WARN };
        let level = self.log_level.unwrap_or(usual);
        // Libraries would add each query, and each header with its secrets.
        let mut filter = Targets::new()
            .with_default(level.min(Level::INFO))
            .with_target("academy", level);
        if !is_service {
            // A backup's statements are meant to be slow.
            filter = filter.with_target("sqlx", Level::ERROR);
        }
        let log = tracing_subscriber::fmt()
            .with_writer(std::io::stderr)
            .with_ansi(std::io::stderr().is_terminal())
            .with_target(false)
            .with_max_level(level);
        match self.log_format {
            Format::Text => log.finish().with(filter).init(),
            Format::Json => log.json().flatten_event(true).finish().with(filter).init(),
        }
    }
}
