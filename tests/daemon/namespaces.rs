//! A LAN of network namespaces, which has no way out. It needs no privilege.

use std::fs::{self, File};
use std::process::Command;
use std::{env, process, thread};

use nix::sched::{CloneFlags, setns, unshare};

use crate::rig::printed;

const INSIDE: &str = "TIPSTALL_TEST_INSIDE_A_NAMESPACE";
/// That of the machine which the test itself is on.
pub(crate) const CLUB: &str = "10.77.0.1";

/// Runs the calling test again in namespaces of its own, and `test` only there.
pub(crate) fn on_a_lan(test: impl FnOnce()) {
    if env::var_os(INSIDE).is_none() {
        let mut again = Command::new("unshare");
        again.args(["--user", "--map-root-user", "--net"]).arg(env::current_exe().unwrap()).env(INSIDE, "1");
        let output =
            again.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        println!("{said}");
        return assert!(output.status.success() && said.contains("1 passed"));
    }
    shell(&format!(
        "ip link set lo up; ip link add lan type bridge; ip address add {CLUB}/24 dev lan; ip link set lan up"
    ));
    test();
}

pub(crate) fn shell(script: &str) -> String {
    let path = format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap());
    printed(Command::new("sh").env("PATH", path).args(["-ec", script]))
}

/// Another machine on the LAN.
pub(crate) struct Machine(File);

impl Machine {
    /// At 10.77.0.`number`.
    pub(crate) fn plug_in(number: u8) -> Self {
        let make = move || {
            unshare(CloneFlags::CLONE_NEWNET).unwrap();
            shell(&format!("ip link add eth0 type veth peer name port{number} netns {}", process::id()));
            shell(&format!(
                "ip address add 10.77.0.{number}/24 dev eth0; ip link set eth0 up; ip link set lo up"
            ));
            File::open("/proc/thread-self/ns/net").unwrap()
        };
        let machine = Self(thread::spawn(make).join().unwrap());
        shell(&format!("ip link set port{number} master lan up"));
        machine
    }

    /// Any socket or process that `act` makes is on this machine.
    pub(crate) fn run<T: Send>(&self, act: impl FnOnce() -> T + Send) -> T {
        let there = || {
            setns(&self.0, CloneFlags::CLONE_NEWNET).unwrap();
            act()
        };
        thread::scope(|scope| scope.spawn(there).join().unwrap())
    }

    /// Drops this share of its packets, each way.
    pub(crate) fn lose(&self, percent: u32) {
        let rule =
            format!("numgen random mod 100 lt {percent} drop").replace("numgen random mod 100 lt 100 ", "");
        let chains = [("input", "iif"), ("output", "oif")].map(|(hook, way)| {
            format!("chain {hook} {{ type filter hook {hook} priority 0; {way} eth0 {rule}; }};")
        });
        self.run(|| shell(&format!("nft 'flush ruleset; table inet lossy {{ {} }}'", chains.join(" "))));
    }

    /// All that it has sent and received.
    pub(crate) fn bytes(&self) -> u64 {
        let devices = self.run(|| fs::read_to_string("/proc/thread-self/net/dev").unwrap());
        let (_, counts) = devices.split_once("eth0:").unwrap();
        let counts: Vec<u64> =
            counts.split_whitespace().take(9).map(|count| count.parse().unwrap()).collect();
        counts[0] + counts[8]
    }
}
