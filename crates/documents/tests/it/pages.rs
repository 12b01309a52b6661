use assize_documents::{Text, html};
use assize_record::{ErrorCode, Language, Medium, Review};
use jiff::civil::date;

pub const STORY: [&str; 4] = [
    "The town council voted on Monday to rebuild the stone bridge over the river, which a flood damaged last \
     spring and which has been closed to traffic ever since.",
    "Engineers expect the work to take fourteen months and to cost about four million euros, half of which \
     will come from the regional government.",
    "Shopkeepers on the eastern bank have lost a third of their custom since the closure, according to a \
     survey by the chamber of commerce.",
    "A ferry for pedestrians and cyclists will run every twenty minutes until the bridge opens again.",
];

pub fn read(page: impl AsRef<[u8]>) -> Text {
    html::read(page.as_ref(), "page.html", None, None).unwrap()
}

/// A page with a site's furniture around `body`, in which `{0}` to `{3}` stand for the story's paragraphs.
pub fn site(body: &str) -> String {
    let body = (0..4).fold(body.to_owned(), |body, at| body.replace(&format!("{{{at}}}"), STORY[at]));
    format!(
        "<!doctype html><title>Bridge to be rebuilt | The Courier</title><nav><a href=/>Home</a></nav>{body}\
         <aside><p>Our almanac lists every fair and market in the valley, and is on sale now.</p></aside>\
         <footer><p>The Courier is published daily by the valley's printing cooperative.</p></footer>"
    )
}

#[test]
fn a_story_is_read_whole_however_it_is_laid_out() {
    for body in [
        "<article><h1>Bridge to be rebuilt</h1><p>By Ada Rossi<p>{0}<p>{1}<p>{2}<p>{3}</article>",
        "<h1>Bridge to be rebuilt</h1><div class=one><p>{0}<p>{1}</div><div class=ad>Buy our new boots today.</div>\
         <div class=two><p>{2}<p>{3}</div>",
        "<div class=row><div class=part><p>{0}<p>{1}<p>{2}</div><ul><li><a href=/a>Other news</a><li><a href=/b>More\
         </a></ul></div><div class=row><div class=part><p>{3}</div></div>",
        "<div>{0}<br><br>{1}<br>\n<br>{2}<br><br>{3}</div>",
        "<div><div>{0}</div><div>{1}</div><div>Advertisement</div><div>{2}</div><div>{3}</div></div>",
        "<table><tr><td><a href=/a>News</a><br><a href=/b>Sport</a><td><font>{0}<br><br>{1}<br><br>{2}<br><br>{3}</table>",
        "<div class='layout sidebar-right'><div><p>{0}<p>{1}<figure><figcaption>The bridge in 1950.</figure><p>{2}\
         <p>{3}<p>Follow us on Twitter.</div><div id=comments><p>{1} {0}<p>{2} {0} {3}</div></div>",
    ] {
        assert_eq!(read(site(body)).text, STORY.join("\n\n"), "{body}");
    }
}

#[test]
fn what_a_browser_does_not_show_is_left_out() {
    let page = site(
        "<style>.trap{display:none} .tab{display:none} .tab.on{display:block}</style>\
         <div><p>{0}<script>say('x')</script><span hidden>x</span><p class='tab on'>{1}<!-- x --><del>x</del>\
         <p style='DISPLAY: none !important'>x<p class=trap>x<p class=sr-only>x<p style='font-size:0'>x\
         <p class='hidden md:block'>{2}<noscript>x</noscript><template>x</template><p>{3}</div>",
    );
    assert_eq!(read(page).text, STORY.join("\n\n"));
}

#[test]
fn short_pages_are_read() {
    for (page, text) in [
        ("<p>Bats see.</p>", "Bats see."),
        ("<html><body>Bats see", "Bats see"),
        ("<h1>Bats are blind</h1>", "Bats are blind"),
        (
            "<h1>Notice</h1><p>The pool is shut.<h2>Why</h2><div><p>It leaks.</div>",
            "The pool is shut.\n\nWhy\n\nIt leaks.",
        ),
        (
            &site("<main><p>The library is closed on 5 March 2024.</main>"),
            "The library is closed on 5 March 2024.",
        ),
    ] {
        assert!(html::is_page(page.as_bytes()), "{page}");
        let found = read(page);
        assert_eq!((found.text.as_str(), found.date), (text, None));
    }
    for text in [
        "Pages open with <html>.",
        "<b>Bats</b> see.",
        "<rss><channel/></rss>",
        "<?xml version='1.0'?><svg/>",
    ] {
        assert!(!html::is_page(text.as_bytes()), "{text}");
    }
}

#[test]
fn metadata_comes_from_json_ld_or_tags_or_the_byline() {
    for head in [
        r##"<script type="application/ld+json">{"@graph": [{"@type": ["NewsArticle"], "author": [{"@id": "#a"}],
            "datePublished": "2024-03-05T23:30:00-05:00", "publisher": {"name": "The Courier"},},
            {"@id": "#a", "@type": "Person", "name": "Ada Rossi"}]}</script><h1>Bridge to be rebuilt</h1>"##,
        "<meta property=og:site_name content='The Courier'><meta name=author content='Ada Rossi'>\
         <meta property=article:published_time content=2024-03-05>",
        "<meta name=publisher content='The Courier'><h1>Bridge to be rebuilt</h1><p>By Ada Rossi, 5 March 2024",
    ] {
        let page = read(site(&format!(
            "<html lang=it-IT><link rel=canonical href=https://example.org/b>{head}<p>{{0}}"
        )));
        let expected = Text {
            title: Some("Bridge to be rebuilt".into()),
            text: STORY[0].into(),
            url: Some("https://example.org/b".into()),
            date: Some(date(2024, 3, 5)),
            author: Some("Ada Rossi".into()),
            publisher: Some("The Courier".into()),
            language: Some(Language::IT),
            medium: Medium::WebPage,
            ..Text::default()
        };
        assert_eq!(page, expected);
    }
}

#[test]
fn claim_review_markup_is_read_from_json_ld_and_microdata() {
    for markup in [
        r#"<script type="application/ld+json">[{"@type": "WebSite"}, {"@type": "ClaimReview",
           "claimReviewed": "Bats &amp; moles are blind", "reviewRating": {"ratingValue": "5", "alternateName": "False"},
           "itemReviewed": {"author": {"name": "Bo"}, "datePublished": "2024-03-01"}}]</script>"#,
        "<div hidden itemscope itemtype=https://schema.org/ClaimReview><b itemprop=claimReviewed>Bats &amp; moles \
         are <i>blind</i></b><p itemprop=reviewRating itemscope><span itemprop=alternateName>False</span></p>\
         <div itemprop=itemReviewed itemscope><meta itemprop=datePublished content=2024-03-01>\
         <p itemprop=author itemscope><span itemprop=name>Bo</span></div></div>",
    ] {
        let page = read(site(&format!("{markup}<p>{{0}}")));
        let review = Review {
            claim: "Bats & moles are blind".into(),
            rating: "False".into(),
            claimant: Some("Bo".into()),
            claimed_on: Some(date(2024, 3, 1)),
        };
        assert_eq!(
            (page.reviews, page.text.as_str(), page.date, page.author),
            (vec![review], STORY[0], None, None)
        );
    }
}

#[test]
fn the_encoding_is_found_wherever_it_is_declared() {
    let (italian, chinese) = ("Il caffè è più amaro.", "长城是中国古代的军事防御工程，全长超过两万公里。");
    let russian = "Городской совет решил восстановить каменный мост через реку.";
    for (label, head, header, text) in [
        ("latin1", "<meta http-equiv=Content-Type content='text/html; charset=ISO-8859-1'>", None, italian),
        ("gb2312", "<!-- <meta charset=koi8-r> --><meta charset=\"gb2312\">", None, chinese),
        ("gb2312", "<meta charset=latin1>", Some("GB2312"), chinese),
        ("gb2312", "<meta charset=gb2312>", Some("utf-8"), chinese),
        ("utf-8", "<meta charset=latin1>", None, italian),
        ("utf-8", "\u{feff}", Some("latin1"), italian),
        ("windows-1251", "", None, russian),
    ] {
        let page = format!("{head}<p>{text}</p>");
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&page).0;
        assert_eq!(html::read(&bytes, "page", header, None).unwrap().text, text, "{label} {head}");
    }
}

#[test]
fn a_letter_across_a_limit_harms_nothing() {
    for padding in 0..3 {
        let text = format!("{}{}.", "a".repeat(padding), "長".repeat(22_000));
        let page = format!("<html><title>{text}</title><p>{text}");
        assert!(html::is_page(page.as_bytes()));
        assert_eq!(read(page).text, text);
    }
    let cut = "<p>Il caffè".as_bytes().split_last().unwrap().1;
    assert_eq!(read(cut).text, "Il caff");
}

#[test]
fn pages_past_a_limit_are_refused() {
    assert_eq!(read(format!("{}Bats see.", "<div>".repeat(1000))).text, "Bats see.");
    let unclosed: String = (0..400).map(|n| format!("<b id={n}>")).collect();
    for (page, limit) in [
        ("<div>".repeat(200_000), "1024 deep"),
        ("<table><tr><td>".repeat(50_000), "1024 deep"),
        (format!("<p>{unclosed}{}", "<p>a".repeat(100_000)), "1000000 elements"),
    ] {
        let error = html::read(page.as_bytes(), "page", None, None).unwrap_err();
        assert!(error.code == ErrorCode::TooLarge && error.message.contains(limit), "{error}");
    }
    assert_eq!(html::plain(&format!("{}Bats see.", "<div>".repeat(5000))), "Bats see.");
}

#[test]
fn fragments_and_reference_pages_keep_their_structure() {
    assert_eq!(
        html::plain("<p>1 < 2 &amp; <b>10</b><sup>6</sup><br>more</p>Next"),
        "1 < 2 & 10^6\nmore\n\nNext"
    );
    let page = html::reference(
        "<h1>Bat</h1><div class=hatnote>For the club, see Bat.</div><table><tr><th>Order<td><a href=c>Chiroptera</a></table>\
         <p>Bats fly.<a href=#n1>[1]</a><sup>[a]</sup><h2>Diet<span class=mw-editsection>edit</span></h2><p>Moths.\
         <h2>See also</h2><ul><li><a href=o>Owl</a></ul><h2>Notes</h2><ol class=references><li>A book.</ol>",
    );
    assert_eq!(page.title.as_deref(), Some("Bat"));
    assert_eq!(page.text, "Order | Chiroptera\n\nBats fly.\n\nDiet\n\nMoths.");
}

#[test]
fn only_a_wrapper_forwards() {
    let forwards = |page: &str| html::forwards_to(page.as_bytes(), "https://example.org/out");
    for page in [
        "<noscript><META http-equiv=Refresh content=\"0; URL='/story?a=1&amp;b=2'\"></noscript>",
        r#"<script>location.replace("https:\/\/example.org\/story?a=1&b=2")</script>Redirecting"#,
    ] {
        assert_eq!(forwards(page).as_deref(), Some("https://example.org/story?a=1&b=2"), "{page}");
    }
    let refresh = |to: &str| format!("<meta http-equiv=refresh content='5;url={to}'>");
    for page in [refresh("/out#top"), refresh("file:///story"), site(&(refresh("/home") + "{0}{1}{2}{3}"))] {
        assert_eq!(forwards(&page), None, "{page}");
    }
}

#[test]
fn no_jumble_of_markup_panics() {
    let pieces: Vec<_> = "<p>|</p>|<div class=ad>|</div>|<table>|<td>|<a href=x>|</a>|<b>|</b>|<br>|<h1>|</h1>|<pre>|\
        <sup>|1|è|長|\n|&#x110000;|&|<|<svg>|<style>|}|{|</style>|<i itemscope itemprop=a>|<item>|</item>|<title>|\
        <![CDATA[|<script type=application/ld+json>|</script>|\"|\\|By |A sentence that is long enough to be prose. "
        .split('|')
        .collect();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let page = crate::jumble(&mut rng, &pieces, 60);
        if let Ok(found) = html::read(page.as_bytes(), "page", None, None) {
            assert!(!found.text.trim().is_empty(), "{page}");
        }
        assert!(!html::reference(&page).text.contains("\n\n\n"), "{page}");
        if let Ok(feed) = assize_documents::feed::read(page.as_bytes(), "feed") {
            assert!(feed.texts.iter().all(|entry| !entry.text.is_empty()), "{page}");
        }
    }
}
