//! The address of a PostgreSQL database. It may hold a password, so no message quotes any of it but its name.

use std::{fmt, net::IpAddr, str::FromStr};

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use url::Url;

const FORM: &str = "postgres://USER:PASSWORD@HOST:PORT/DATABASE";
/// The driver ignores any other, and a misspelt `sslmode` must not pass for none.
const OPTIONS: [&str; 11] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];
const TLS_MODES: [&str; 5] = ["disable", "prefer", "require", "verify-ca", "verify-full"];

/// A `postgres://` address. It is shown as its host, port and database.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(Url);

impl Address {
    /// Whether it is a socket file or a loopback address.
    pub fn is_on_this_machine(&self) -> bool {
        let host = self.host();
        host.starts_with('/')
            || host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub(crate) fn with_password(&self) -> &str {
        self.0.as_str()
    }

    fn option(&self, name: &str) -> Option<String> {
        self.0.query_pairs().filter(|(key, _)| key == name).last().map(|(_, value)| value.into_owned())
    }

    fn host(&self) -> String {
        self.option("host").unwrap_or_else(|| decoded(self.0.host_str().unwrap_or_default()))
    }
}

fn decoded(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().into_owned()
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if !["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme)) {
            return Err(format!("a database's address has the form {FORM}; for SQLite, set none"));
        }
        // A bare `/`, `?` or `#` in a password would make its rest pass for a part that is shown.
        let is_whole =
            |url: &Url| url.fragment().is_none() && !url[url::Position::BeforePath..].contains('@');
        let address = Url::parse(text).ok().filter(is_whole).map(Self).ok_or_else(|| {
            format!(
                "the database's address is not of the form {FORM}; in a user or a password, write \
                 / ? # @ % as %2F %3F %23 %40 %25"
            )
        })?;
        if address.0.query_pairs().any(|(key, _)| !OPTIONS.contains(&&*key)) {
            return Err(format!(
                "the database's address has an unknown option; it may have {}",
                OPTIONS.join(", ")
            ));
        }
        if address.option("sslmode").is_some_and(|mode| !TLS_MODES.contains(&&*mode)) {
            return Err(format!("the database's sslmode must be one of {}", TLS_MODES.join(", ")));
        }
        if address.host().is_empty() {
            return Err(format!("the database's address names no host; its form is {FORM}"));
        }
        Ok(address)
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let port = self.option("port").or(self.0.port().map(|port| port.to_string()));
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        let database =
            self.option("dbname").unwrap_or_else(|| decoded(self.0.path().trim_start_matches('/')));
        write!(out, "{}{port}/{database}", self.host())
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_shown_without_its_password() {
        for (text, shown, is_here) in [
            (" postgres://ada:walnut@db.example:5433/court\n", "db.example:5433/court", false),
            ("postgresql://ada:wal@nut@LOCALHOST/court?sslmode=require", "LOCALHOST/court", true),
            ("postgres://[::1]/court?password=walnut", "[::1]/court", true),
            ("postgres://127.0.0.1/a?host=db.example&dbname=b&port=1", "db.example:1/b", false),
            ("postgres:///court?host=/run/sockets&user=ada", "/run/sockets/court", true),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!([address.to_string(), format!("{address:?}")], [shown, shown]);
            assert_eq!(address.is_on_this_machine(), is_here, "{text}");
        }
    }

    #[test]
    fn a_refusal_names_the_fault_and_quotes_nothing() {
        for (text, fault) in [
            ("mysql://ada:walnut@db/court", "has the form"),
            ("host=db password=walnut", "has the form"),
            ("postgres://ada:wal/walnut@db/court", "%2F"),
            ("postgres://ada:12/walnut@db/court", "%2F"),
            ("postgres://ada:12?walnut@db/court", "%3F"),
            ("postgres://ada:12#walnut@db/court", "%23"),
            ("postgres://db/court?password=a&walnut", "unknown option"),
            ("postgres://db/court?sslmod=require", "unknown option"),
            ("postgres://db/court?sslmode=walnut", "verify-full"),
            ("postgres:///court?password=walnut", "no host"),
        ] {
            let refusal = text.parse::<Address>().unwrap_err();
            assert!(refusal.contains(fault) && !refusal.contains("walnut"), "{text}: {refusal}");
        }
    }
}
