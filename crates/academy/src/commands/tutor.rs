//! The settings of `academy serve` that give the tutor a model.

use std::time::Duration;

use academy_server::{Endpoint, ModelSettings};
use academy_trace::Bytes;
use anyhow::{Context, Result, ensure};
use clap::value_parser;

#[derive(clap::Args)]
#[command(next_help_heading = "The tutor's model")]
pub struct TutorArgs {
    /// An OpenAI-compatible API, such as http://127.0.0.1:8081/v1. Without it no model is used
    #[arg(
        long,
        env = "ACADEMY_TUTOR_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    tutor_url: Option<String>,
    /// The model's name at that endpoint
    #[arg(long, env = "ACADEMY_TUTOR_MODEL", value_name = "NAME")]
    tutor_model: Option<String>,
    /// Sent as a bearer token
    #[arg(
        long,
        env = "ACADEMY_TUTOR_KEY",
        value_name = "KEY",
        hide_env_values = true
    )]
    tutor_key: Option<String>,
    /// To connect [default: 5]
    #[arg(long, env = "ACADEMY_TUTOR_CONNECT_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    tutor_connect_timeout: Option<u64>,
    /// The longest silence, also before the first word [default: 60]
    #[arg(long, env = "ACADEMY_TUTOR_IDLE_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    tutor_idle_timeout: Option<u64>,
    /// For a whole answer [default: 180]
    #[arg(long, env = "ACADEMY_TUTOR_TIMEOUT", value_name = "SECONDS")]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    tutor_timeout: Option<u64>,
    /// The largest prompt [default: 10000]
    #[arg(long, env = "ACADEMY_TUTOR_PROMPT_BYTES", value_name = "BYTES")]
    #[arg(value_parser = value_parser!(u64).range(ModelSettings::MIN_PROMPT_BYTES.0..=1_000_000))]
    tutor_prompt_bytes: Option<u64>,
    /// The longest answer [default: 600]
    #[arg(long, env = "ACADEMY_TUTOR_ANSWER_TOKENS", value_name = "COUNT")]
    #[arg(value_parser = value_parser!(u32).range(16..=16_000))]
    tutor_answer_tokens: Option<u32>,
    /// The model's answers for each learner and day [default: 40]
    #[arg(long, env = "ACADEMY_TUTOR_DAILY_ALLOWANCE", value_name = "COUNT")]
    tutor_daily_allowance: Option<u32>,
    /// The model's answers for the whole site and day [default: 5000]
    #[arg(long, env = "ACADEMY_TUTOR_DAILY_TOTAL", value_name = "COUNT")]
    tutor_daily_total: Option<u32>,
    /// Calls at once, over all servers [default: 4]
    #[arg(long, env = "ACADEMY_TUTOR_CALLS_AT_ONCE", value_name = "COUNT")]
    #[arg(value_parser = value_parser!(u32).range(1..=256))]
    tutor_calls_at_once: Option<u32>,
    /// More fields for each request, such as {"temperature": 0.2}; a null takes one out
    #[arg(long, env = "ACADEMY_TUTOR_PARAMETERS", value_name = "JSON")]
    tutor_parameters: Option<String>,
}

/// A variable that is set to nothing, as Compose passes on one that is unset, is not set.
fn given(text: Option<String>) -> Option<String> {
    text.map(|it| it.trim().to_owned())
        .filter(|it| !it.is_empty())
}

impl TutorArgs {
    pub fn model(self) -> Result<Option<ModelSettings>> {
        let Some(url) = given(self.tutor_url) else {
            ensure!(
                given(self.tutor_model).is_none(),
                "ACADEMY_TUTOR_MODEL needs ACADEMY_TUTOR_URL"
            );
            return Ok(None);
        };
        // Not by clap, which would print a URL that holds a key.
        let endpoint: Endpoint = url
            .parse()
            .map_err(|why| anyhow::anyhow!("ACADEMY_TUTOR_URL: {why}"))?;
        let name =
            given(self.tutor_model).context("ACADEMY_TUTOR_URL needs ACADEMY_TUTOR_MODEL")?;
        let mut model = ModelSettings::new(endpoint, name);
        if let Some(key) = given(self.tutor_key) {
            ensure!(
                key.bytes().all(|byte| byte.is_ascii_graphic()),
                "ACADEMY_TUTOR_KEY may have only ASCII characters, and no spaces"
            );
            model.key = Some(key.into());
        }
        if let Some(json) = given(self.tutor_parameters) {
            model.parameters = serde_json::from_str(&json)
                .context("ACADEMY_TUTOR_PARAMETERS is not a JSON object")?;
        }
        for (timeout, seconds) in [
            (&mut model.connect_timeout, self.tutor_connect_timeout),
            (&mut model.idle_timeout, self.tutor_idle_timeout),
            (&mut model.total_timeout, self.tutor_timeout),
        ] {
            *timeout = seconds.map_or(*timeout, Duration::from_secs);
        }
        for (count, set) in [
            (&mut model.answer_tokens, self.tutor_answer_tokens),
            (
                &mut model.allowances.daily_per_learner,
                self.tutor_daily_allowance,
            ),
            (&mut model.allowances.daily_in_all, self.tutor_daily_total),
            (&mut model.allowances.at_once, self.tutor_calls_at_once),
        ] {
            *count = set.unwrap_or(*count);
        }
        model.prompt_bytes = self.tutor_prompt_bytes.map_or(model.prompt_bytes, Bytes);
        Ok(Some(model))
    }
}
