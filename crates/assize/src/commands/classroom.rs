//! What `serve --classroom` adds: an address that phones can reach, models that are ready, and a QR code.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use assize_infer::{Job, Models};
use assize_record::{Error, Language, Result};
use assize_render::Tone;
use assize_server::{Listen, Server};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use serde_json::json;

use crate::console::Console;

/// How the names of containers', virtual machines' and tunnels' interfaces begin, in lower case.
const VIRTUAL: [&str; 18] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "lxc",
    "lxd",
    "podman",
    "cni",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
];
/// Black on white from the fixed part of the palette, since a dark theme would invert the code.
const INK: &str = "\x1b[38;5;16;48;5;231m";
const NO_INK: &str = "\x1b[0m";

/// One address of one of this machine's network interfaces.
struct Interface {
    name: String,
    address: IpAddr,
    is_up: bool,
    is_tunnel: bool,
}

/// What the system lists. Nothing is sent to find it out.
fn interfaces() -> Vec<Interface> {
    let found = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| Interface {
        address: interface.ip(),
        // Some drivers never say how they are.
        is_up: interface.is_oper_up() || interface.oper_status == if_addrs::IfOperStatus::Unknown,
        is_tunnel: interface.is_p2p,
        name: interface.name,
    });
    found.collect()
}

/// Real interfaces come before virtual ones, then private addresses before public ones, then Wi-Fi before a cable.
fn likeliest(interfaces: Vec<Interface>) -> Vec<Ipv4Addr> {
    let mut ranked: Vec<_> = interfaces
        .into_iter()
        .filter_map(|Interface { name, address, is_up, is_tunnel }| {
            let (IpAddr::V4(address), name) = (address, name.to_lowercase()) else { return None };
            let is_virtual = is_tunnel || VIRTUAL.iter().any(|start| name.starts_with(start));
            let is_wireless = name.starts_with("wl") || name.starts_with("wi-fi") || name == "en0";
            let is_usable =
                is_up && !address.is_loopback() && !address.is_link_local() && !address.is_unspecified();
            is_usable.then_some(((is_virtual, !address.is_private(), !is_wireless), address))
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, address)| address).collect()
}

/// Fetches and loads every model, so that the lesson's first claim does not wait for them.
pub async fn load_models(models: &Models, console: &Console) -> Result<()> {
    console.note("Loading the models before the class begins.");
    let text = || "Ready".to_owned();
    for model in models.list() {
        let loaded = match model.job {
            Job::Reranker => models.rank(&model.name, &text(), vec![text()]).await.map(drop),
            Job::Embedder => models.embed(&model.name, vec![text()]).await.map(drop),
            Job::Reader => models.entail(&model.name, vec![(text(), text())]).await.map(drop),
        };
        loaded?;
    }
    Ok(())
}

/// Where a classroom listens unless `--listen` says: on every network, in place of this machine alone.
pub fn listen(configured: Listen) -> Listen {
    match configured.0 {
        address if address.ip().is_loopback() => Listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        _ => configured,
    }
}

/// The origins at which phones may reach a server that listens here, likeliest first.
fn origins(listen: SocketAddr, interfaces: Vec<Interface>) -> Vec<String> {
    match listen.ip() {
        ip if ip.is_unspecified() => {
            likeliest(interfaces).iter().map(|ip| format!("http://{ip}:{}", listen.port())).collect()
        }
        ip if ip.is_loopback() => Vec::new(),
        _ => vec![format!("http://{listen}")],
    }
}

/// Gives the server the address that it shares, and tells the teacher where they and their pupils go.
pub fn open(console: &Console, server: &mut Server, key: &str) -> Result<()> {
    let mut others = Vec::new();
    if server.public_url().is_none()
        && let Some((first, rest)) = origins(server.address(), interfaces()).split_first()
    {
        server.share_as(first.parse().map_err(Error::validation)?);
        others = rest.to_vec();
    }
    let (url, shared) = (server.url(), server.public_url());
    // Over plain HTTP the key is safest if it never leaves this machine.
    let private =
        format!("{}/operator/{key}", shared.as_ref().filter(|it| it.starts_with("https")).unwrap_or(&url));
    let join = shared.as_ref().map(|shared| format!("{shared}/join"));
    if console.json {
        return console.print_json(
            &json!({"url": url, "public_url": shared, "operator_url": private, "join_url": join}),
        );
    }

    let say = |tone, text: &str| console.print(console.page(Language::EN).line(0, tone, text));
    say(Tone::Strong, &format!("The classroom is open on {url}. Publishing, markets and stakes are off."))?;
    match join {
        Some(join) => {
            console.print(format_args!("\nPupils scan this, or open {join}\n\n{}\n", qr_code(&join)?))?
        }
        None => say(
            Tone::Bad,
            "No phone can reach it: it knows no address but this machine's own. Connect to the class's network and \
             start again without --listen, or name the address with --public-url.",
        )?,
    }
    if !others.is_empty() {
        say(
            Tone::Quiet,
            &format!("If phones cannot connect, try --public-url with {}", others.join(" or ")),
        )?;
    }
    say(Tone::Plain, "This private link signs you in as the teacher. Keep it off the projector:")?;
    console.print(format_args!("{private}\n\n"))
}

fn qr_code(link: &str) -> Result<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L)
        .map_err(|error| Error::validation(format!("the public address does not fit a QR code: {error}")))?;
    Ok(code.render::<Dense1x2>().build().lines().map(|line| format!("  {INK}{line}{NO_INK}\n")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(interfaces: &[(&str, &str)]) -> Vec<String> {
        let interfaces = interfaces.iter().map(|(name, address)| Interface {
            name: name.to_string(),
            address: address.parse().unwrap(),
            is_up: !name.ends_with("down"),
            is_tunnel: name.starts_with("ppp"),
        });
        likeliest(interfaces.collect()).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn the_class_network_comes_before_containers_and_tunnels() {
        let linux = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("ppp0", "10.8.0.2"),
            ("enp3s0", "10.1.4.7"),
            ("wlp2s0", "fe80::1"),
            ("wlp2s0", "192.168.1.20"),
        ];
        assert_eq!(ranked(&linux), ["192.168.1.20", "10.1.4.7", "172.17.0.1", "10.8.0.2"]);
        let windows = [
            ("vEthernet (WSL)", "172.28.0.1"),
            ("VirtualBox Host-Only", "192.168.56.1"),
            ("Wi-Fi", "10.0.0.9"),
        ];
        assert_eq!(ranked(&windows)[0], "10.0.0.9");
        assert_eq!(ranked(&[("utun3", "10.9.0.2"), ("en0", "192.0.2.14")])[0], "192.0.2.14");
    }

    #[test]
    fn a_machine_on_no_network_has_no_address() {
        let alone =
            [("lo", "127.0.0.1"), ("lo", "::1"), ("eth0", "169.254.7.7"), ("wlan0 down", "192.168.1.20")];
        assert_eq!(ranked(&alone), [""; 0]);
    }

    #[test]
    fn only_an_address_that_is_listened_on_is_shared() {
        let shared = |listen: &str| {
            let address = "192.168.1.20".parse().unwrap();
            origins(
                listen.parse().unwrap(),
                vec![Interface { name: "wlan0".into(), address, is_up: true, is_tunnel: false }],
            )
        };
        assert_eq!(shared("0.0.0.0:8080"), ["http://192.168.1.20:8080"]);
        assert_eq!(shared("10.0.0.9:80"), ["http://10.0.0.9:80"]);
        assert!(shared("127.0.0.1:8080").is_empty());
        for (configured, used) in [("9000", "0.0.0.0:9000"), ("10.0.0.9:80", "10.0.0.9:80")] {
            assert_eq!(listen(configured.parse().unwrap()).0.to_string(), used);
        }
    }
}
