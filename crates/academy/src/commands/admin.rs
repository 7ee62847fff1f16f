//! `academy admin`: accounts and tokens, straight in the database, with or without a server.

use academy_store::{Email, Role, Store};
use anyhow::{Result, ensure};

use super::database::DatabaseArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a new API token, creating the account if need be
    Token {
        email: Email,
        /// Also give the account this role: learner, instructor or admin
        #[arg(long)]
        role: Option<Role>,
    },
    /// Give an account a new, random password and print it, creating the account if need be
    Password { email: Email },
    /// Manage the tokens with which workers join
    #[command(subcommand)]
    WorkerToken(WorkerToken),
    /// List workers, or drain one
    #[command(subcommand)]
    Worker(super::fleet::Command),
}

#[derive(clap::Subcommand)]
enum WorkerToken {
    /// Print a new token
    Create { name: String },
    /// List the tokens' names, with the workers that use each
    List,
    /// Revoke a token; its workers' jobs go back to the queue
    Revoke { name: String },
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(Args { database, command }: Args) -> Result<()> {
    let work = async |store| execute(&store, command).await;
    database.with(work).await
}

async fn execute(store: &Store, command: Command) -> Result<()> {
    match command {
        Command::Token { email, role } => {
            let user = store.ensure_account(&email, role).await?;
            println!(
                "{}",
                store.create_api_token(user.id, "academy admin").await?
            );
        }
        Command::Password { email } => {
            println!(
                "{}",
                academy_server::accounts::reset_password(store, &email).await?
            );
        }
        Command::WorkerToken(WorkerToken::Create { name }) => {
            ensure!(
                academy_store::WorkerToken::is_name(&name),
                "a token's name is one line of 1 to {} characters",
                academy_store::WorkerToken::MAX_NAME_CHARS
            );
            println!("{}", store.create_worker_token(None, &name).await?);
        }
        Command::Worker(command) => super::fleet::execute(store, command).await?,
        Command::WorkerToken(WorkerToken::List) => {
            for token in store.worker_tokens().await? {
                let (created, online) = (token.created_at.date(), token.workers_online);
                println!("{}\tcreated {created}\t{online} online", token.name);
            }
        }
        Command::WorkerToken(WorkerToken::Revoke { name }) => {
            let found = store.revoke_worker_token(None, &name).await?;
            ensure!(found, "no worker token is named {name:?}");
        }
    }
    Ok(())
}
