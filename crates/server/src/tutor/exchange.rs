//! One question, from its checks to its stored answer.

use std::time::Duration;

use academy_store::{Caller, ExerciseKey, Refused};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::answer::{Answer, Fallback, Part};
use super::guide::{Guidance, guide};
use super::model::{Call, Ending, Failure, Heard, ModelSettings};
use super::prompt::prompt;
use super::situation::{Question, Situation};
use crate::accounts::throttle;
use crate::{AppState, Error, Result, Visitor};

const QUESTIONS_PER_WINDOW: u32 = 300;
const WINDOW: Duration = Duration::from_mins(10);
/// Past a call's own time-out, for its server to say how it ended.
const GRACE: Duration = Duration::from_secs(30);

pub(super) enum Update {
    /// More of a model's answer, which may yet be withdrawn.
    Text(String),
    Done(Result<Box<Answered>>),
}

pub(super) struct Answered {
    pub question: String,
    pub answer: Answer,
    /// Of the model's answers, today.
    pub left: Option<u32>,
}

/// Dropping it stops a model's answer, of which the conversation keeps what there is.
pub(super) struct Updates(UnboundedReceiver<Update>);

impl Updates {
    pub async fn next(&mut self) -> Option<Update> {
        self.0.recv().await
    }

    pub async fn answer(mut self) -> Result<Box<Answered>> {
        while let Some(update) = self.next().await {
            if let Update::Done(answered) = update {
                return answered;
            }
        }
        Err(Error::internal("the tutor's task panicked"))
    }
}

/// Whose allowance the visitor spends. A guest has one only where guests may also run code.
pub(super) fn caller(state: &AppState, visitor: &Visitor) -> Option<Caller> {
    if let Some(user) = visitor.account() {
        return Some(Caller::Account(user.id));
    }
    let network = throttle::network(visitor.address);
    let hash = Sha256::digest(format!("{} tutor {network}", state.installation_secret));
    (visitor.may_run(state)).then(|| Caller::Guests(hash.to_vec()))
}

pub(super) async fn ask(
    state: &AppState,
    visitor: &Visitor,
    question: Question,
) -> Result<Updates> {
    let finding = question.finding;
    let situation = Situation::gather(state, visitor, question).await?;
    let key = format!("tutor {}", situation.user);
    if let Some(wait) = (state
        .store
        .count_attempt(&key, QUESTIONS_PER_WINDOW, WINDOW))
    .await?
    {
        return Err(Error::TooManyRequests { wait });
    }
    let (sender, updates) = unbounded_channel();
    let (state, caller) = (state.clone(), caller(state, visitor));
    // A task of its own, so that a reader who leaves cannot cut the bookkeeping short.
    tokio::spawn(async move {
        let answered = answer(&state, situation, finding, caller, &sender).await;
        if let Err(error) = &answered {
            tracing::error!("the tutor could not answer: {error}");
        }
        drop(sender.send(Update::Done(answered.map(Box::new))));
    });
    Ok(Updates(updates))
}

async fn answer(
    state: &AppState,
    situation: Situation,
    finding: Option<usize>,
    caller: Option<Caller>,
    reader: &UnboundedSender<Update>,
) -> Result<Answered> {
    let guided = tokio::task::spawn_blocking(move || (guide(&situation, finding), situation));
    let (mut guidance, situation) = guided.await.map_err(Error::internal)?;
    let (user, topic) = (situation.user, &situation.topic);
    if let Some(number) = guidance.answer.opened_hint {
        let key = ExerciseKey::new(&topic.course, &topic.exercise);
        state.store.open_hint(user, &key, number).await?;
    }
    let model = state.config.tutor_model.as_ref();
    if let Some(model) = model.filter(|_| !guidance.is_final) {
        let written = match &caller {
            Some(caller) => consult(state, model, caller, &situation, &guidance, reader).await?,
            None => Err(Fallback::SignIn),
        };
        match written {
            Ok(part) => {
                guidance.answer.parts = vec![part];
                guidance.answer.thread.quoted.clear();
            }
            Err(reason) => guidance.answer.fallback = Some(reason),
        }
    }
    let stored = serde_json::to_value(&guidance.answer).map_err(Error::internal)?;
    (state
        .store
        .add_exchange(user, topic, &situation.question, &stored))
    .await?;
    let left = match model.zip(caller) {
        Some((model, caller)) => Some(
            state
                .store
                .model_calls_left(&caller, model.allowances)
                .await?,
        ),
        None => None,
    };
    Ok(Answered {
        question: situation.question,
        answer: guidance.answer,
        left,
    })
}

async fn consult(
    state: &AppState,
    model: &ModelSettings,
    caller: &Caller,
    situation: &Situation,
    guidance: &Guidance,
    reader: &UnboundedSender<Update>,
) -> Result<Result<Part, Fallback>> {
    let longest = model.total_timeout + GRACE;
    let reserved = match (state
        .store
        .reserve_model_call(caller, model.allowances, longest))
    .await?
    {
        Ok(reserved) => reserved,
        Err(Refused::OwnAllowance) => return Ok(Err(Fallback::Allowance)),
        Err(Refused::SiteAllowance) => return Ok(Err(Fallback::SiteAllowance)),
        Err(Refused::Busy) => return Ok(Err(Fallback::Busy)),
    };
    let messages = prompt(situation, guidance, model.prompt_bytes.usize());
    let mut call = Call::start(model, &messages);
    let mut markdown = String::new();
    let ending = loop {
        let heard = tokio::select! {
            heard = call.next() => heard,
            () = reader.closed() => break Ok(Ending::Stopped),
            () = state.wakers.stopping() => break Err(Failure::Broken("this server is stopping".to_owned())),
        };
        match heard {
            Heard::Text(text) => {
                markdown += &text;
                drop(reader.send(Update::Text(text)));
            }
            Heard::End(ending) => break ending,
        }
    };
    drop(call);
    state.store.end_model_call(reserved, ending.is_ok()).await?;
    let name = model.name.clone();
    Ok(match ending {
        Ok(ending) => Ok(Part::Model {
            name,
            markdown,
            ending,
        }),
        Err(failure) => {
            tracing::warn!("the tutor's model gave no answer: {failure}");
            Err(match failure {
                Failure::Busy => Fallback::Busy,
                Failure::Declined => Fallback::Declined,
                Failure::TimedOut => Fallback::TimedOut,
                Failure::Broken(_) => Fallback::Failed,
            })
        }
    })
}
