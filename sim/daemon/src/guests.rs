//! Another daemon that has joined this one: its code, its seat, its sticks and its commands.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tipstall_airframe::Airframe;
use tipstall_club::Allowance;
use tipstall_link::{LinkError, Peer};
use tipstall_protocol::{Command, DIALECT, Grip, Hello, NamedText, Role, Seat, ToHost, ToViewer, printable};
use tipstall_store::{Document, LARGEST_FILE_BYTES};
use tokio::sync::{Semaphore, watch};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use crate::access::Caller;
use crate::commands::CommandError;
use crate::company::{Company, Standpoint};
use crate::controller::IN_LOCKSTEP;
use crate::feed::{Feed, Pictures};
use crate::lineup::{Lineup, Plane};
use crate::viewers::RewindKey;
use crate::{Services, permits};

const HELLO_PATIENCE: Duration = Duration::from_secs(5);
/// Long enough to restart a laptop.
const SEAT_KEPT: Duration = Duration::from_secs(300);
/// Several times what a guest sends.
const MOST_PACKETS_A_SECOND: u64 = 3000;
/// A pilot's commands wait their turn past this many at once and this many a second.
const COMMANDS: (f64, f64) = (120.0, 20.0);
/// As many commands as one that reads this machine's disk counts for.
const HEAVY_COMMAND: f64 = 20.0;
/// An aircraft that is past its pilot's allowance waits up to this long, and is otherwise refused.
const AIRCRAFT_PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_NAME: usize = 80;

/// Why a guest's link has ended.
enum End {
    /// They may well be back.
    Lost,
    Left,
    /// With the cause and the remedy.
    SentAway(String),
}

impl From<LinkError> for End {
    fn from(why: LinkError) -> Self {
        match why {
            why if why.is_parting() => Self::Left,
            why if why.is_mismatch() => {
                "the daemon cannot read what was sent: use the same release of Tipstall on both machines"
                    .into()
            }
            why if why.is_its_fault() => {
                Self::SentAway(format!("the daemon has dropped the link, because {why}"))
            }
            _ => Self::Lost,
        }
    }
}

impl From<&str> for End {
    fn from(why: &str) -> Self {
        Self::SentAway(why.to_owned())
    }
}

/// A seat, and the number of the connection that holds it.
type Tenancy = (usize, u64);

pub(crate) async fn attend(
    peer: &Peer,
    address: IpAddr,
    services: &Arc<Services>,
    pictures: Pictures,
    for_spectators: &Semaphore,
) {
    let (role, tenancy) = match admit(peer, address, services).await {
        Ok(admitted) => admitted,
        Err(end) => return see_out(peer, address, &end),
    };
    let place = tenancy.is_none().then(|| for_spectators.try_acquire()).transpose();
    let caller = Caller { role, seat: tenancy.map(|(seat, _)| seat), is_locked: false, is_local: false };
    let feed =
        Feed { peer, services, standpoint: &watch::Sender::new(Standpoint { caller, watching: None }) };
    let end = match place {
        Err(_) => "it has all the spectators that it can take: try again later".into(),
        Ok(_place) => tokio::select! {
            Err(why) = feed.run(pictures) => why.into(),
            Err(why) = take_commands(&feed, address) => why.into(),
            end = take_sticks(peer, services, tenancy) => end,
            end = watch_for_a_flood(peer) => end,
            end = watch_the_seat(services, tenancy) => end,
        },
    };
    see_out(peer, address, &end);
    if let Some(tenancy) = tenancy {
        tokio::spawn(give_up(services.clone(), tenancy, matches!(end, End::Lost)));
    }
}

fn see_out(peer: &Peer, address: IpAddr, end: &End) {
    if let End::SentAway(why) = end {
        tracing::info!("{address} was sent away: {}", printable(why));
        peer.part(why);
    }
}

async fn admit(
    peer: &Peer,
    address: IpAddr,
    services: &Arc<Services>,
) -> Result<(Role, Option<Tenancy>), End> {
    let Some(ToHost::Hello(hello)) = timeout(HELLO_PATIENCE, peer.receive()).await.ok().transpose()? else {
        return Err("a guest must first say who it is".into());
    };
    if hello.dialect != DIALECT {
        return Err("the daemon is another release of Tipstall: use the same one on both machines".into());
    }
    let role = services.premises.door.role_of(address, hello.code.as_deref(), Instant::now());
    let role = role.map_err(|why| End::SentAway(why.to_string()))?;
    if services.visit().is_some() {
        return Err("that daemon has itself joined another: join that one".into());
    }
    // A flight that is only shown has no seats.
    if hello.aircraft.is_none() || services.lineup.is_none() {
        return Ok((role, None));
    }
    if services.controller.as_ref().is_some_and(|controller| controller.spec.is_in_lockstep()) {
        return Err(End::SentAway(format!("{IN_LOCKSTEP}: join with --watch")));
    }
    let tenancy = seat(hello, address, services).await.map_err(|why| End::SentAway(why.to_string()))?;
    Ok((role, Some(tenancy)))
}

async fn seat(mut hello: Hello, address: IpAddr, services: &Arc<Services>) -> Result<Tenancy, CommandError> {
    let (plane, pilot) =
        (build(hello.aircraft.take().unwrap_or_default(), address, services).await?, hello.pilot.clone());
    let ((seat, arrival), orders) =
        services.change_lineup(move |lineup| Ok(lineup.admit(&hello, plane)?)).await?;
    tracing::info!("{} has seat {seat}", printable(&pilot));
    services.until_carried_out(orders).await;
    Ok((seat, arrival))
}

/// From text alone, so that it cannot open a file of this machine's.
async fn build(file: NamedText, from: IpAddr, services: &Services) -> Result<Plane, CommandError> {
    if file.text.len() > LARGEST_FILE_BYTES {
        return Err(CommandError::NotNow(format!(
            "an aircraft's file may be at most {} KiB",
            LARGEST_FILE_BYTES / 1024
        )));
    }
    let wait =
        services.premises.door.count_aircraft(from, file.text.len(), AIRCRAFT_PATIENCE, Instant::now());
    sleep(wait.map_err(|why| CommandError::NotNow(why.to_string()))?).await;
    let name: String = printable(&file.name).to_string().chars().take(LONGEST_NAME).collect();
    let built = spawn_blocking(move || {
        Airframe::read(&Document::new(&name, &file.text)).map(|it| Plane::new(&name, it))
    })
    .await?;
    built.map_err(|why| {
        CommandError::NotNow(format!("that aircraft cannot be built, because {}", why.first()))
    })
}

/// A pilot who has been `lost` flies on in failsafe, and has their seat kept for a while.
async fn give_up(services: Arc<Services>, (seat, arrival): Tenancy, was_lost: bool) {
    let if_still_theirs = |is_for_good: bool| {
        move |lineup: &mut Lineup| {
            Ok(lineup.rearrange(|seating| {
                match seating.taken(seat)?.guest.as_mut().filter(|guest| guest.arrival == arrival) {
                    Some(_) if is_for_good => seating.free(seat),
                    Some(guest) => {
                        guest.is_connected = false;
                        Ok(())
                    }
                    None => Ok(()),
                }
            })?)
        }
    };
    if was_lost {
        services.rearrange(if_still_theirs(false)).await.ok();
        sleep(SEAT_KEPT).await;
    }
    services.rearrange(if_still_theirs(true)).await.ok();
}

async fn take_sticks(peer: &Peer, services: &Services, tenancy: Option<Tenancy>) -> End {
    let mut updates = peer.updates();
    loop {
        match (updates.next::<Grip>().await, tenancy) {
            (Err(why), _) => return why.into(),
            (Ok(grip), _) if !grip.is_finite() => return "a stick's position was not a finite number".into(),
            (Ok(grip), Some(tenancy)) if holds(&services.company.borrow(), tenancy) => {
                services.leads.report(tenancy.0, Some(grip))
            }
            (Ok(_), _) => {}
        }
    }
}

fn holds(company: &Company, (seat, arrival): Tenancy) -> bool {
    company.arrivals.get(&seat) == Some(&arrival)
}

async fn watch_the_seat(services: &Services, tenancy: Option<Tenancy>) -> End {
    let Some(tenancy) = tenancy else { return std::future::pending().await };
    services.company.subscribe().wait_for(|company| !holds(company, tenancy)).await.ok();
    "your seat has been freed by the instructor, or you have taken it from another window".into()
}

async fn watch_for_a_flood(peer: &Peer) -> End {
    let mut allowance =
        Allowance::new(MOST_PACKETS_A_SECOND as f64, MOST_PACKETS_A_SECOND as f64, Instant::now());
    let mut counted = 0;
    while allowance.wait(Instant::now()).is_zero() {
        sleep(Duration::from_millis(100)).await;
        let before = std::mem::replace(&mut counted, peer.packets_received());
        allowance.spend((counted - before) as f64, Instant::now());
    }
    End::SentAway(format!("it has sent over {MOST_PACKETS_A_SECOND} packets a second"))
}

async fn take_commands(
    &Feed { peer, services, standpoint }: &Feed<'_>,
    address: IpAddr,
) -> Result<std::convert::Infallible, LinkError> {
    let (caller, mut rewind_key) = (standpoint.borrow().caller, RewindKey::new(services));
    let mut allowance = Allowance::new(COMMANDS.0, COMMANDS.1, Instant::now());
    loop {
        let message = peer.receive().await?;
        let is_heavy = matches!(
            message,
            ToHost::Command(Command::SetAircraft { .. } | Command::FlyDesign { .. } | Command::ListFiles, _)
        );
        // An instructor's slider sends more.
        if caller.role < Role::Instructor {
            sleep(allowance.wait(Instant::now())).await;
            allowance.spend(if is_heavy { HEAVY_COMMAND } else { 1.0 }, Instant::now());
        }
        let orders = match message {
            ToHost::Command(Command::Watch { pilot_seat }, _) => {
                standpoint.send_modify(|standpoint| standpoint.watching = Some(pilot_seat));
                Ok(0)
            }
            ToHost::Command(command, seat) if rewind_key.is_news(caller, &command) => {
                services.obey(caller, seat, command).await
            }
            ToHost::Bring(file) => bring(file, address, caller, services).await,
            _ => Ok(0),
        };
        let answer = match orders {
            Ok(orders) => {
                ToViewer::Done { clock_s: services.until_carried_out(orders).await.unwrap_or_default().1 }
            }
            Err(why) => ToViewer::Refused { why: why.to_string() },
        };
        peer.send(&answer).await?;
    }
}

async fn bring(
    file: NamedText,
    from: IpAddr,
    caller: Caller,
    services: &Arc<Services>,
) -> Result<u64, CommandError> {
    let seat = caller
        .seat
        .filter(|seat| *seat != Seat::OWN)
        .ok_or(CommandError::Forbidden("only a pilot who has a seat has an aircraft"))?;
    let as_a_command = Command::SetAircraft { name: file.name.clone() };
    permits::check(&as_a_command, &services.welcome.borrow().clone())?;
    services.check_career(&as_a_command, seat)?;
    let plane = build(file, from, services).await?;
    services.rearrange(move |lineup| Ok(lineup.give(seat, plane)?)).await
}
