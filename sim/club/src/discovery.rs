//! Telling the network of a shared daemon, and looking for others, by mDNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use if_addrs::{IfAddr, Ifv4Addr};
use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo};
use tipstall_protocol::{Neighbour, printable};

use crate::{ClubError, host_name};

const SERVICE: &str = "_tipstall._udp.local.";
/// The question is asked again after a second, in case the first was lost.
const SEARCH: Duration = Duration::from_millis(1600);
const MOST_FOUND: usize = 32;
/// How long its goodbye gets to leave.
const FAREWELL: Duration = Duration::from_millis(200);

/// It answers searches until it is dropped, and follows this machine's addresses as they change.
pub struct Advertisement {
    responder: ServiceDaemon,
    full_name: String,
}

impl Advertisement {
    /// Of the daemon at `port`.
    pub fn start(name: &str, port: u16) -> Result<Self, ClubError> {
        // Not the machine's own name, which its system may answer for already.
        let host = format!("tipstall-{}-{port}.local.", host_name());
        let service =
            ServiceInfo::new(SERVICE, name, &host, (), port, &[("name", name)][..])?.enable_addr_auto();
        let advertisement =
            Self { responder: ServiceDaemon::new()?, full_name: service.get_fullname().to_owned() };
        advertisement.responder.register(service)?;
        Ok(advertisement)
    }
}

impl Drop for Advertisement {
    fn drop(&mut self) {
        self.responder.unregister(&self.full_name).map(|done| done.recv_timeout(FAREWELL)).ok();
        self.responder.shutdown().ok();
    }
}

/// The shared daemons that answer, by name. It takes a second or two, and nothing listens afterwards.
pub fn search() -> Result<Vec<Neighbour>, ClubError> {
    let (searcher, mut found) = (ServiceDaemon::new()?, BTreeMap::new());
    let (events, deadline, ours) = (searcher.browse(SERVICE)?, Instant::now() + SEARCH, interfaces());
    while let Some(event) = events.recv_deadline(deadline).ok().filter(|_| found.len() < MOST_FOUND) {
        let ServiceEvent::ServiceResolved(service) = event else { continue };
        let is_near = |ip: &Ipv4Addr| ours.iter().any(|ours| *ip & ours.netmask == ours.ip & ours.netmask);
        let best =
            service.get_addresses_v4().into_iter().max_by_key(|ip| (is_near(ip), !ip.is_loopback(), *ip));
        if let Some((ip, name)) = best.zip(service.get_property_val_str("name")) {
            let neighbour = Neighbour::new(printable(name).to_string(), (ip, service.get_port()).into());
            found.insert(service.get_fullname().to_owned(), neighbour);
        }
    }
    searcher.shutdown().ok();
    Ok(found.into_values().collect())
}

/// Where other machines can reach a daemon that listens at `address`, with the likeliest first.
pub fn own_addresses(address: SocketAddr) -> Vec<SocketAddr> {
    let mut ips: Vec<Ipv4Addr> = interfaces().iter().map(|it| it.ip).collect();
    // Home and club routers give out 192.168, while containers and tunnels mostly take the other ranges.
    ips.sort_by_key(|ip| (ip.is_link_local(), !matches!(ip.octets(), [192, 168, ..]), ip.octets()[0] != 10));
    match address.ip().is_unspecified() {
        true => ips.into_iter().map(|ip| SocketAddr::new(IpAddr::V4(ip), address.port())).collect(),
        false => vec![address],
    }
}

fn interfaces() -> Vec<Ifv4Addr> {
    let all = if_addrs::get_if_addrs().into_iter().flatten().filter(|it| !it.is_loopback());
    all.filter_map(|it| if let IfAddr::V4(address) = it.addr { Some(address) } else { None }).collect()
}

impl From<mdns_sd::Error> for ClubError {
    fn from(why: mdns_sd::Error) -> Self {
        Self::Discovery(why.to_string())
    }
}
