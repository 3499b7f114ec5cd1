//! The thread that turns the tick thread's notes into recordings, and into flights for the logbook.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tipstall_field::Field;
use tipstall_hal::Controls;
use tipstall_logbook::{Flight, Setting, Timekeeper};
use tipstall_protocol::{Frame, Welcome};
use tipstall_recording::Recorder;
use tipstall_store::Document;

use crate::books::Books;
use crate::catalogue::title_of;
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
    controls: Arc<Controls>,
    finished: Sender<Flight>,
    sortie: Option<(Reel, Timekeeper)>,
}

/// It ends once the notes have been dropped. Their states will be much like `sample`.
pub(crate) fn start(
    books: &Arc<Books>,
    controls: Arc<Controls>,
    sample: &Frame,
) -> io::Result<(Scribing, Notes)> {
    let (notes, inbox) = notes::channel(sample);
    let ((finished, flights), clerks) = (mpsc::channel(), books.clone());
    // A database may wait for seconds, which a recording cannot.
    let clerk = thread::Builder::new().name("logbook".to_owned()).spawn(move || clerks.keep_up(flights))?;
    let scribe = Scribe { inbox, books: books.clone(), controls, finished, sortie: None };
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
            if let Some((reel, timekeeper)) =
                self.sortie.as_mut().filter(|_| written.elapsed() >= WRITE_INTERVAL)
            {
                written = Instant::now();
                reel.write();
                timekeeper.setting_mut().pilot_profile = flown_with(&self.controls);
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
            (Note::Step { input, hash, has_moved }, Some((reel, timekeeper))) => {
                reel.recorder.step(input, hash, has_moved);
                if !has_moved {
                    timekeeper.pause();
                }
            }
            (Note::Change(change), Some((reel, _))) => reel.recorder.change(&change),
            (Note::Event(event), Some((reel, timekeeper))) => {
                reel.recorder.event(&event);
                timekeeper.hear(&event);
            }
            (Note::State(frame), sortie) => {
                if let Some((reel, timekeeper)) = sortie {
                    reel.add_state(&frame);
                    timekeeper.setting_mut().recording = reel.name().cloned();
                    let flight = timekeeper.see(reel.recorder.length().as_secs_f64(), &frame);
                    flight.into_iter().for_each(|flight| _ = self.finished.send(flight));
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

    fn begin(&self, Heading { setup, welcome }: Heading) -> (Reel, Timekeeper) {
        let mut setting = setting_of(&welcome);
        let subject = setting.exercise.as_ref().unwrap_or(&setting.aircraft);
        let reel = Reel::new(Recorder::new(setup, welcome), subject, self.books.clone());
        setting.pilot_profile = flown_with(&self.controls);
        (reel, Timekeeper::new(setting))
    }

    fn end(&mut self) {
        if let Some((mut reel, mut timekeeper)) = self.sortie.take() {
            reel.close();
            timekeeper.finish().into_iter().for_each(|flight| _ = self.finished.send(flight));
        }
    }
}

/// On a buddy box the profile in control is the instructor's, and the logbook is the student's.
fn flown_with(controls: &Controls) -> Option<String> {
    let status = controls.status();
    status.student.or(status.profile)
}

fn setting_of(welcome: &Welcome) -> Setting {
    let (mut setting, programme) = (Setting::default(), welcome.programme.as_ref());
    (setting.aircraft, setting.field) =
        (welcome.aircraft.first().map(title_of).unwrap_or_default(), title_of(&welcome.field));
    setting.site = Field::read(&Document::new(&welcome.field.name, &welcome.field.text)).ok().map(Arc::new);
    setting.exercise = programme.map(|programme| programme.name.clone());
    let lesson = programme.and_then(|programme| programme.lesson.as_ref());
    (setting.lesson, setting.is_test) =
        (lesson.map(|it| it.name.clone()), lesson.is_some_and(|it| it.is_test));
    setting
}
