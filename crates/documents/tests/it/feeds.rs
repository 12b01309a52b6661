use assize_documents::{feed, parse_date};
use jiff::civil::date;

const RSS: &str = "<?xml version=\"1.0\"?>\n<rss version=\"2.0\"><channel><title>News</title>\
    <link>https://example.org/</link><image><title>Logo</title></image><item><guid>1</guid>\
    <title>Caffè &amp; tè cost &lt; 2 euros</title><link>https://example.org/a?b=1&amp;copy=2</link>\
    <pubDate>Tue, 05 Mar 2024 23:30:00 -0500</pubDate><description>Both rose.</description></item></channel></rss>";

#[test]
fn untidy_feeds_read_as_clean_ones() {
    let clean = feed::read(RSS.as_bytes(), "feed").unwrap();
    let entry = &clean.texts[0];
    assert_eq!(entry.title.as_deref(), Some("Caffè & tè cost < 2 euros"));
    assert_eq!(entry.url.as_deref(), Some("https://example.org/a?b=1&copy=2"));
    assert_eq!((entry.date, entry.publisher.as_deref()), (Some(date(2024, 3, 5)), Some("News")));
    let texts = [
        RSS.replace("&amp;", "&").replace("&lt;", "<"),
        RSS.replace('è', "&egrave;").replace(" euros", "&nbsp;euros"),
        RSS.replace('è', "&amp;#232;").replace("https://example.org/a", "/a"),
        RSS.replace("Both rose.", "<![CDATA[<p>Both <b>rose</b>.</p><!-- </item> -->]]>"),
        RSS.replace("Both rose.", "<p>Both rose.<br>"),
        format!("\u{feff}\n\n{RSS}"),
        format!("<br />\n<b>Warning</b>: headers already sent<br />\n{RSS}\n<!-- cached -->"),
        r#"<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry><id>1</id><source><title>Other</title></source>
           <title type="html">Caffè &amp;amp; &lt;i>tè&lt;/i> cost &amp;lt; 2 euros</title><link rel="edit" href="/e"/>
           <link href="https://example.org/a?b=1&amp;copy=2"/><updated>2024-04-01T00:00:00Z</updated>
           <published>2024-03-05T23:30:00-05:00</published><summary>Both rose.</summary></entry></feed>"#.to_owned(),
        r#"{"version": "https://jsonfeed.org/version/1.1", "title": "News", "items": [{"id": 1, "content_html": "<p>Both rose.</p>",
           "title": "Caffè & tè cost < 2 euros", "url": "https://example.org/a?b=1&copy=2", "date_published": "2024-03-05"}]}"#.to_owned(),
    ];
    let latin = RSS.replace("?>", " encoding=\"ISO-8859-1\"?>").chars().map(|c| c as u8).collect();
    let wide = RSS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([latin, wide]) {
        let shown = String::from_utf8_lossy(&bytes);
        assert!(feed::is_feed(&bytes), "{shown}");
        assert_eq!(feed::read(&bytes, "feed").unwrap(), clean, "{shown}");
    }
}

#[test]
fn what_is_lost_from_a_feed_is_told() {
    let feed = "<rss><item><title>A</title><pubDate>05/03/2024</pubDate></item><item></item><item><title>Bats are no";
    let found = feed::read(feed.as_bytes(), "feed").unwrap();
    assert_eq!((found.texts.len(), found.texts[0].date), (1, None));
    let codes: Vec<_> = found.warnings.iter().map(|warning| warning.code.as_str()).collect();
    assert_eq!(codes, ["RECORD_SKIPPED", "RECORD_SKIPPED", "DATE_UNCLEAR"]);
    assert!(feed::read(b"<rss><channel/></rss>", "feed").unwrap_err().message.contains("no entry"));
    assert!(!feed::is_feed(b"<html><body><rss></rss>"));
}

#[test]
fn untidy_dates_are_read() {
    for written in [
        "Tues, 5 Mar 24 9:05 EST",
        "Tue,05 Mar 2024 23:30:00 +0100 (CET)",
        "Tue Mar  5 23:30:00 UTC 2024",
        "mar, 05 mar 2024 10:00:00 GMT+1",
        "martedi 5 marzo 2024, ore 10:30",
        "March 5, 2024 at 10am",
        "9:26 PM March 5, 2024",
        "5 Mar 2024 GMT",
        "2024-03-05T23:30:00.123Z",
        "2024-03-05 23:30:00 Europe/Rome",
        "2024-03-05+01:00",
        "20240305T233000Z",
        "1709640000",
    ] {
        assert_eq!(parse_date(written), Some(date(2024, 3, 5)), "{written}");
    }
}
