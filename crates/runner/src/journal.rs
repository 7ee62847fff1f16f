//! An append-only log of [`Event`]s in shared memory, which outlives its writer.
//!
//! Eight bytes hold how much has been reserved. Then each record is a 32-bit length and that many
//! bytes, padded to four. A writer takes no lock and allocates nothing, so a signal handler can
//! write; it stores the length first and marks it complete last.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};

use academy_trace::{Event, Limits};
use memmap2::{Advice, MmapRaw};

const HEADER: usize = 8;
const COMPLETE: u32 = 1 << 31;
const PREFAULTED: usize = 1 << 19;
const MAX_RECORD: usize = 4096;
/// So that a full journal can still say that this is why the run ended.
const FOR_THE_ENDING: usize = 128;

/// Room for every call that the limits allow, with its operation. Untouched pages cost nothing.
pub fn capacity(limits: &Limits) -> u64 {
    (1 << 20) + u64::from(limits.cuda_calls) * 512
}

pub(crate) struct Writer {
    map: MmapRaw,
    has_refused: AtomicBool,
}

impl Writer {
    pub fn new(file: &File) -> io::Result<Self> {
        let map = MmapRaw::map_raw(file)?;
        // A page fault would be timed with the call that met it. Old kernels refuse, and pay that.
        let _ = map.advise_range(Advice::PopulateWrite, 0, map.len().min(PREFAULTED));
        let has_refused = AtomicBool::new(false);
        Ok(Self { map, has_refused })
    }

    pub fn has_refused(&self) -> bool {
        self.has_refused.load(Ordering::Relaxed)
    }

    /// False when the event is too large or the journal is full. From then on it takes only
    /// endings, as the end of a call without its beginning would look like damage.
    pub fn append(&self, event: &Event) -> bool {
        let written = match event {
            Event::Ended(_) => self.write(event, 0),
            _ => !self.has_refused() && self.write(event, FOR_THE_ENDING),
        };
        if !written {
            self.has_refused.store(true, Ordering::Relaxed);
        }
        written
    }

    fn write(&self, event: &Event, spare: usize) -> bool {
        let mut buffer = [0; MAX_RECORD];
        let Ok(record) = postcard::to_slice(event, &mut buffer) else {
            return false;
        };
        let size = 4 + record.len().next_multiple_of(4);
        let base = self.map.as_mut_ptr();
        // SAFETY: the mapping is page-aligned, longer than its header, and lives as long as `self`.
        let reserved = unsafe { AtomicU64::from_ptr(base.cast()) };
        let room = self.map.len().saturating_sub(HEADER + spare) as u64;
        let grown = |used: u64| used.checked_add(size as u64).filter(|end| *end <= room);
        let Ok(used) = reserved.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grown) else {
            return false;
        };
        let start = HEADER + used as usize;
        // SAFETY: the range is inside the mapping, aligned to four, and reserved for this call.
        unsafe {
            let length = AtomicU32::from_ptr(base.add(start).cast());
            length.store(record.len() as u32, Ordering::Relaxed);
            base.add(start + 4).copy_from(record.as_ptr(), record.len());
            length.store(record.len() as u32 | COMPLETE, Ordering::Release);
        }
        true
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    pub events: Vec<Event>,
    /// Something other than a writer has been at it.
    pub damaged: bool,
}

pub fn read(file: &File) -> io::Result<Contents> {
    let mut header = [0; HEADER];
    file.read_exact_at(&mut header, 0)?;
    let room = file.metadata()?.len() - HEADER as u64;
    let mut records = vec![0; u64::from_ne_bytes(header).min(room) as usize];
    file.read_exact_at(&mut records, HEADER as u64)?;
    Ok(decode(&records))
}

fn decode(mut records: &[u8]) -> Contents {
    let mut contents = Contents::default();
    while let Some((word, rest)) = records.split_first_chunk() {
        let word = u32::from_ne_bytes(*word);
        let length = (word & !COMPLETE) as usize;
        let Some((record, rest)) = rest.split_at_checked(length.next_multiple_of(4)) else {
            contents.damaged = true;
            break;
        };
        records = rest;
        // An incomplete record is one whose writer was killed.
        if word & COMPLETE != 0 {
            match postcard::from_bytes(record) {
                Ok(event) if length <= MAX_RECORD => contents.events.push(event),
                _ => contents.damaged = true,
            }
        }
    }
    contents
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rustix::fs::{MemfdFlags, memfd_create};

    use super::*;

    fn journal(bytes: u64) -> File {
        let file = File::from(memfd_create("journal", MemfdFlags::CLOEXEC).unwrap());
        file.set_len(bytes).unwrap();
        file
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_fits_is_read_back(texts in prop::collection::vec("[a-z]{0,40}", 0..30)) {
            let file = journal(256);
            let writer = Writer::new(&file).unwrap();
            let events = texts.into_iter().map(Event::Fault);
            let events = events.filter(|event| writer.append(event)).collect();
            prop_assert_eq!(read(&file).unwrap(), Contents { events, damaged: false });
        }

        #[test]
        fn noise_gives_no_more_events_than_it_has_room_for(noise: Vec<u8>) {
            prop_assert!(decode(&noise).events.len() <= noise.len() / 8);
        }
    }

    #[test]
    fn after_a_refusal_there_is_room_for_endings_alone() {
        let file = journal(256);
        let writer = Writer::new(&file).unwrap();
        let ending = Event::Ended(academy_trace::Ending::Exited { code: 0 });
        let (large, small) = (Event::Fault("x".repeat(200)), Event::Fault("x".into()));
        let written = [&small, &large, &small, &ending].map(|event| writer.append(event));
        assert_eq!(written, [true, false, false, true]);
        assert!(writer.has_refused());
    }

    #[test]
    fn a_record_written_over_is_noticed() {
        let file = journal(256);
        assert!(
            Writer::new(&file)
                .unwrap()
                .append(&Event::Fault("x".into()))
        );
        file.write_all_at(&[0x7f], 12).unwrap();
        assert!(read(&file).unwrap().damaged);
    }
}
