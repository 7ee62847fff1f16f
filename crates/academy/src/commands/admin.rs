//! `academy admin`: accounts and tokens, straight in the database, with or without a server.

use std::net::ToSocketAddrs;

use academy_server::{PublicUrl, accounts};
use academy_store::{Email, Role, Store, UserId};
use anyhow::{Context, Result, ensure};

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
    /// Print a one-time link with which an account's owner chooses a new password
    ResetLink {
        email: Email,
        #[command(flatten)]
        site: Site,
    },
    /// Print a one-time link that lets someone sign up, even if sign-up is closed
    Invite {
        /// The only address that may use it
        email: Option<Email>,
        /// learner, instructor or admin
        #[arg(long, default_value = "learner")]
        role: Role,
        #[command(flatten)]
        site: Site,
    },
    /// Give an account a role: learner, instructor or admin
    Role { email: Email, role: Role },
    /// Sign an account out for good, revoke its tokens and links, and cancel its runs
    Disable { email: Email },
    /// Let a disabled account sign in again
    Enable { email: Email },
    /// Manage the tokens with which workers join
    #[command(subcommand)]
    WorkerToken(WorkerToken),
    /// List workers, or drain one
    #[command(subcommand)]
    Worker(super::fleet::Command),
}

#[derive(clap::Args)]
struct Site {
    /// Where browsers reach the site [default: the listening address]
    #[arg(long, env = "ACADEMY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    #[arg(long, env = "ACADEMY_LISTEN", hide = true)]
    #[arg(default_value = "127.0.0.1:8080")]
    listen: String,
}

impl Site {
    fn url(self) -> Result<PublicUrl> {
        if let Some(url) = self.public_url {
            return Ok(url);
        }
        let address = self.listen.to_socket_addrs().ok();
        let address = address.and_then(|mut all| all.next());
        let address = address.context("ACADEMY_LISTEN is not a HOST:PORT; give --public-url")?;
        Ok(PublicUrl::of(address))
    }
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
            let user = store.ensure_account(&email, None).await?.id;
            let token = store.create_operators_token(user, role).await?;
            println!("{token}");
        }
        Command::Password { email } => {
            println!("{}", accounts::reset_password(store, &email).await?);
        }
        Command::ResetLink { email, site } => {
            let (site, user) = (site.url()?, find(store, &email).await?);
            let secret = store.create_reset_link(None, user).await?;
            println!("{}", accounts::reset_url(&site, &secret));
        }
        Command::Invite { email, role, site } => {
            let site = site.url()?;
            let secret = store.invite_to_site(None, role, email.as_ref()).await?;
            println!("{}", accounts::invitation_url(&site, &secret));
        }
        Command::Role { email, role } => {
            let user = find(store, &email).await?;
            store.set_role(None, user, role).await?;
        }
        Command::Disable { email } => {
            let user = find(store, &email).await?;
            store.set_disabled(None, user, true).await?;
        }
        Command::Enable { email } => {
            let user = find(store, &email).await?;
            store.set_disabled(None, user, false).await?;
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

async fn find(store: &Store, email: &Email) -> Result<UserId> {
    let person = store.person_at(email).await?;
    let person = person.with_context(|| format!("no account has the address {email}"))?;
    Ok(person.id)
}
