use assize_documents::html;

use crate::pages::{STORY, read, site};

const NOTICE: &str = "We and our partners use cookies to store and access information on your device, to measure \
                      audiences and to show you personalised advertising.";

#[test]
fn a_wall_is_not_taken_for_the_article() {
    for (page, kind) in [
        (
            format!("<h1>The Courier</h1><p>{NOTICE}<p>You can change your mind at any time.<button>OK"),
            "cookies",
        ),
        (
            format!(
                "<title>Before you continue</title><p>{NOTICE}<ul><li>Deliver and maintain our services."
            ),
            "cookies",
        ),
        (
            site("<div id=cookie-banner><p>Ta strona korzysta z ciasteczek, aby świadczyć usługi.</div>"),
            "cookies",
        ),
        (
            "<p>Questo sito utilizza cookie di profilazione. Chiudendo il banner acconsenti al loro uso."
                .into(),
            "cookies",
        ),
        (
            site("<h1>Bridge to be rebuilt</h1><p>Subscribe now to continue reading. Already a subscriber?"),
            "sign in",
        ),
        (
            "<title>Log in | Chatter</title><p>See what your friends are saying.<input type=password>".into(),
            "sign in",
        ),
        ("<form>Name <input> Password <input type=password></form>".into(), "sign in"),
        (
            "<title>Just a moment...</title><h1>example.org</h1><p>This may take a few seconds.".into(),
            "blocks",
        ),
        ("<p>Our systems have detected unusual traffic from your network. Try again later.".into(), "blocks"),
        ("<h1>Sorry, you have been blocked</h1><p>Write to the owner of the site.".into(), "blocks"),
        ("<p>Cookies help us to run this site.<button>Accept</button>".into(), "cookies"),
        ("<title>404 Not Found</title><h1>Not Found</h1><hr>nginx".into(), "error page"),
        (
            "<title>App</title><noscript>Turn it on.</noscript><div id=root></div><script src=a.js></script>"
                .into(),
            "JavaScript",
        ),
    ] {
        let found = html::read(page.as_bytes(), "page", None, None);
        assert!(found.as_ref().is_err_and(|error| error.message.contains(kind)), "{page}: {found:?}");
    }
}

#[test]
fn an_article_under_a_banner_is_read_without_it() {
    for banner in [
        format!("<div class=cookieBar><p>{NOTICE}<p>{NOTICE}<p>{NOTICE}</div>"),
        format!("<div>{NOTICE}</div>"),
    ] {
        assert_eq!(
            read(site(&format!("{banner}<div aria-hidden=true><p>{{0}}<p>{{1}}<p>{{2}}<p>{{3}}</div>"))).text,
            STORY.join("\n\n")
        );
        assert_eq!(read(site(&format!("{banner}<p>{{3}}<form><input type=password></form>"))).text, STORY[3]);
    }
}

#[test]
fn an_article_about_walls_is_no_wall() {
    for text in [
        "The regulator fined the firm for setting cookies without consent. “We use cookies lawfully,” it replied.",
        "Access was denied to 404 reporters, who had to sign in at the gate and show a password.",
    ] {
        assert_eq!(
            read(format!("<title>Cookies and access denied to the press</title><p>{text}")).text,
            text
        );
    }
}

#[test]
fn an_offer_to_subscribe_is_no_part_of_the_story() {
    let offer =
        "<h3>Subscribe to continue reading</h3><p>Get unlimited access for $1 a week. Cancel at any time.";
    let teaser = site(&format!(
        "<article><p>The old bridge over the Tane, which carries 9,000 cars a day, is to be…{offer}"
    ));
    assert!(html::read(teaser.as_bytes(), "page", None, None).unwrap_err().message.contains("subscribe"));
    let story = [STORY, STORY].concat();
    let page = site(&format!("<article><p>{}{offer}</article>", story.join("<p>")));
    assert!(read(page).text.ends_with(STORY[3]));
}
