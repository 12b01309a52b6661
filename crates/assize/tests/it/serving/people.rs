//! Guests and members of a running site.

use std::ops::Deref;

use serde_json::json;

use super::site::{Client, Response, Site};

pub const PASSWORD: &str = "walnut ferry lantern";

/// A browser that is signed in.
#[derive(Clone)]
pub struct Somebody {
    pub id: String,
    pub client: Client,
}

impl Deref for Somebody {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Response {
    /// The cookie that it sets first, as a browser sends it back.
    #[track_caller]
    pub fn cookie(&self) -> String {
        self.header("set-cookie").unwrap().split(';').next().unwrap().to_owned()
    }
}

impl Client {
    /// This client, with the session that a response opened.
    #[track_caller]
    pub fn signed_in(&self, response: Response) -> Somebody {
        let client = self.with("cookie", &response.cookie());
        Somebody { id: response.json()["person"]["id"].as_str().unwrap().to_owned(), client }
    }

    #[track_caller]
    pub fn sign_up(&self, name: &str) -> Somebody {
        self.signed_in(self.post("accounts", json!({"name": name, "password": PASSWORD})).is(201))
    }

    #[track_caller]
    pub fn sign_in(&self, name: &str) -> Somebody {
        self.signed_in(self.post("session", json!({"name": name, "password": PASSWORD})).is(200))
    }
}

impl Site {
    #[track_caller]
    pub fn guest(&self) -> Somebody {
        self.visitor.signed_in(self.visitor.post("guests", json!({})).is(201))
    }

    #[track_caller]
    pub fn member(&self, name: &str) -> Somebody {
        self.visitor.sign_up(name)
    }

    /// A member with these roles.
    #[track_caller]
    pub fn person(&self, name: &str, roles: &[&str]) -> Somebody {
        let member = self.member(name);
        for role in roles {
            self.home.json(&["admin", "grant", name, role]);
        }
        member
    }
}
