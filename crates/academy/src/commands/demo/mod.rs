//! `academy demo`: a class of synthetic learners, so that a class's pages can be tried at once.
//!
//! Who submitted what, and when, is made up. Every verdict is a worker's.

mod answers;
mod grading;
mod term;

use academy_course::{Course, CourseFiles};
use academy_server::PublicUrl;
use academy_store::{ClassRole, CourseVersion, Email, Role, Store};
use anyhow::{Context, Result};

use super::database::DatabaseArgs;
use super::worker::WorkerOptions;
use term::Term;

const COURSE: &str = "data-transfer";

#[derive(clap::Args)]
pub struct Args {
    /// Remove the synthetic class and its people, and add none
    #[arg(long, conflicts_with = "instructor")]
    remove: bool,
    /// Make this account an instructor of the class, creating it if need be
    #[arg(long, value_name = "EMAIL")]
    instructor: Option<Email>,
    /// The site's address, for the links that are printed
    #[arg(long, env = "ACADEMY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The same, where the site has no public address
    #[arg(long, env = "ACADEMY_LISTEN", value_name = "HOST:PORT")]
    #[arg(default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: DatabaseArgs,
    /// For the worker that is started if none is online.
    #[command(flatten)]
    worker: WorkerOptions,
}

#[tokio::main]
pub async fn run(args: Args) -> Result<()> {
    let site = (args.public_url).map_or(format!("http://{}", args.listen), |url| url.to_string());
    let work = async |store: Store| {
        match (store.remove_synthetic_class().await?, args.remove) {
            (true, _) => println!("Removed the synthetic class and its people."),
            (false, true) => println!("There is no synthetic class."),
            (false, false) => {}
        }
        if args.remove {
            return Ok(());
        }
        let (course, version) = course(&store).await?;
        let mut term = Term::begin(&store, &course, version).await?;
        let made = async {
            term.submit_work().await?;
            grading::wait_for(&store, &term.runs, args.worker).await?;
            term.answer_quizzes().await?;
            term.give_feedback().await
        };
        if let Err(error) = made.await {
            store.remove_synthetic_class().await?;
            return Err(error);
        }
        let (class, runs) = (term.class, term.runs.len());
        let learners = term.learners.len();
        println!(
            "Added a synthetic class: {learners} made-up learners, and {runs} runs that a worker has graded.\n"
        );
        println!("  Gradebook  {site}/classes/{class}/grades");
        println!("  Mistakes   {site}/classes/{class}/mistakes\n");
        println!("If the site is not running, start it with `academy serve`.");
        if let Some(email) = args.instructor {
            let user = store.ensure_account(&email, None::<Role>).await?;
            (store.add_member(class, user.id, ClassRole::Instructor, "")).await?;
            println!("Sign in as {email}.");
            if store.password_hash(&email).await?.is_none() {
                println!(
                    "That account has no password: `academy admin password {email}` prints one."
                );
            }
        } else if let Some(link) = store.create_setup_link().await? {
            println!(
                "Create the first administrator, who may open every class, at {site}/setup?token={link}"
            );
        } else {
            println!("Sign in as an administrator, or repeat this with `--instructor EMAIL`.");
        }
        println!("`academy demo --remove` removes it all.");
        Ok(())
    };
    args.database.with(work).await
}

/// As the site has it. A site that has never been started gets the built-in one.
async fn course(store: &Store) -> Result<(Course, CourseVersion)> {
    let mut versions = store.current_versions().await?.into_iter();
    if let Some((_, version)) = versions.find(|(id, _)| id == COURSE) {
        let files = CourseFiles::new(store.course_files(version).await?)?;
        return Ok((Course::load(&files)?, version));
    }
    let mut built_in = academy_course::builtin().into_iter();
    let load = |files| {
        Some((
            Course::load(&files).ok().filter(|it| it.id == COURSE)?,
            files,
        ))
    };
    let (course, files) = (built_in.find_map(load)).context("this build has no course to show")?;
    let files = files
        .iter()
        .map(|(path, text)| (path.to_owned(), text.into()));
    let version = store.publish_built_in(COURSE, &files.collect()).await?;
    Ok((course, version))
}
