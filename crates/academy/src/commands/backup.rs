//! `academy backup` and `academy restore`.

use std::fs::File;
use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};

use academy_store::{Contents, Store};
use anyhow::{Context, Result, ensure};

use super::database::DatabaseArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The backup, or - for a pipe
    file: PathBuf,
    #[command(flatten)]
    database: DatabaseArgs,
}

#[tokio::main(flavor = "current_thread")]
pub async fn save(Args { file, database }: Args) -> Result<()> {
    let save = async |store: Store| {
        if file == Path::new("-") {
            ensure!(!stdout().is_terminal(), "a backup is no text: name a file");
            return Ok(store.back_up(stdout()).await?);
        }
        // Made aside, for its owner alone, so that a failure leaves the last backup as it was.
        let unwritable = || format!("cannot write {}", file.display());
        let path = std::path::absolute(&file)?;
        let folder = path.parent().with_context(unwritable)?;
        let draft = tempfile::NamedTempFile::new_in(folder).with_context(unwritable)?;
        let contents = store.back_up(draft.as_file()).await?;
        draft.as_file().sync_all().with_context(unwritable)?;
        draft.persist(&path).with_context(unwritable)?;
        Ok(contents)
    };
    eprintln!("Saved {}", summary(&database.unmigrated(save).await?));
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn restore(Args { file, database }: Args) -> Result<()> {
    let backup: Box<dyn std::io::Read> = match file == Path::new("-") {
        true => Box::new(stdin()),
        false => {
            let opened = File::open(&file);
            Box::new(opened.with_context(|| format!("cannot read {}", file.display()))?)
        }
    };
    let restore = async |store: Store| Ok(store.restore(backup).await?);
    eprintln!("Restored {}", summary(&database.unmigrated(restore).await?));
    Ok(())
}

fn summary(contents: &Contents) -> String {
    let counts = ["users", "courses", "classes", "runs"]
        .map(|table| format!("{table}: {}", contents.get(table).unwrap_or(&0)));
    let rows: u64 = contents.values().sum();
    format!("{rows} rows ({})", counts.join(", "))
}
