//! The thread that turns the tick thread's notes into recordings, and into flights for the logbook.

mod timekeepers;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tipstall_hal::Controls;
use tipstall_logbook::Flight;
use tipstall_protocol::Frame;
use tipstall_recording::Recorder;
use tipstall_sortie::Change;

use self::timekeepers::Timekeepers;
use crate::books::Books;
use crate::notes::{self, Heading, Inbox, Note, Notes};
use crate::reel::Reel;

const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// A kill must lose less than a second, even on a busy machine.
const WRITE_INTERVAL: Duration = Duration::from_millis(500);

/// When dropped, it waits until the tick thread's last note is on the disk.
pub(crate) struct Scribing(Vec<JoinHandle<()>>);

struct Scribe {
    inbox: Inbox,
    books: Arc<Books>,
    stations: Arc<[Controls]>,
    /// With its pilot.
    finished: Sender<(String, Flight)>,
    sortie: Option<(Reel, Timekeepers)>,
}

/// It ends once the notes have been dropped. Their states will be much like `sample`.
pub(crate) fn start(
    books: &Arc<Books>,
    stations: Arc<[Controls]>,
    sample: &Frame,
) -> io::Result<(Scribing, Notes)> {
    let (notes, inbox) = notes::channel(sample);
    let ((finished, flights), clerks) = (mpsc::channel(), books.clone());
    // A database may wait for seconds, which a recording cannot.
    let clerk = thread::Builder::new().name("logbook".to_owned()).spawn(move || clerks.keep_up(flights))?;
    let scribe = Scribe { inbox, books: books.clone(), stations, finished, sortie: None };
    let scribe = thread::Builder::new().name("recorder".to_owned()).spawn(move || scribe.run())?;
    Ok((Scribing(vec![scribe, clerk]), notes))
}

impl Drop for Scribing {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

impl Scribe {
    fn run(mut self) {
        let mut written = Instant::now();
        while !(self.inbox.queue.is_abandoned() && self.inbox.queue.is_empty()) {
            thread::sleep(LOOK_INTERVAL);
            while let Ok(note) = self.inbox.queue.pop() {
                self.take(note);
            }
            if let Some((reel, timekeepers)) =
                self.sortie.as_mut().filter(|_| written.elapsed() >= WRITE_INTERVAL)
            {
                written = Instant::now();
                reel.write();
                timekeepers.note_profiles(&self.stations);
            }
        }
        self.end();
    }

    fn take(&mut self, note: Note) {
        match (note, &mut self.sortie) {
            (Note::Begin(heading), _) => {
                self.end();
                self.sortie = heading.map(|heading| self.begin(*heading));
            }
            (Note::Step { input, hash, has_moved }, Some((reel, timekeepers))) => {
                reel.recorder.step(input, hash, has_moved);
                if !has_moved {
                    timekeepers.pause();
                }
            }
            (Note::Hold(aircraft, input), Some((reel, _))) => reel.recorder.hold(aircraft, input),
            (Note::Change(change), Some((reel, timekeepers))) => {
                reel.recorder.change(&change);
                if let Change::Board(boarding) = *change {
                    timekeepers.board(&boarding);
                }
            }
            (Note::Event(event), Some((reel, timekeepers))) => {
                reel.recorder.event(&event);
                timekeepers.hear(&event);
            }
            (Note::State(frame), sortie) => {
                if let Some((reel, timekeepers)) = sortie {
                    reel.add_state(&frame);
                    timekeepers.see(&frame, reel.name(), reel.recorder.length().as_secs_f64());
                }
                self.inbox.spare_frames.push(frame).ok();
            }
            (Note::Gap, Some((reel, _))) => {
                tracing::warn!(
                    "the disk fell behind, so the recording has a gap and goes on in another file"
                );
                reel.change_file();
            }
            (_, None) => {}
        }
    }

    fn begin(&self, Heading { setup, welcome }: Heading) -> (Reel, Timekeepers) {
        let mut timekeepers = Timekeepers::new(&welcome, self.finished.clone());
        timekeepers.note_profiles(&self.stations);
        (Reel::new(Recorder::new(setup, welcome), timekeepers.subject(), self.books.clone()), timekeepers)
    }

    fn end(&mut self) {
        if let Some((mut reel, timekeepers)) = self.sortie.take() {
            reel.close();
            timekeepers.finish();
        }
    }
}
