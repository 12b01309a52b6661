use serde_json::json;

use crate::bench::Bench;

#[tokio::test(start_paused = true)]
async fn each_entry_of_a_feed_is_a_row_whatever_the_file_is_called() {
    let feed = "<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><title>News</title>\
        <item><title>Bats see & hear.</title><guid>b1</guid><link>https://example.org/b?a=1&copy=2</link>\
        <pubDate>Tues, 5 March 24 23:30 EST</pubDate><description>More.</description></item>\
        <item><description>&lt;p>Il caffè è amaro.&lt;/p></description></item></channel></rss>";
    let latin: Vec<u8> = feed.chars().map(|c| c as u8).collect();
    for name in ["feed.xml", "feed.html", "feed.csv"] {
        let outcome = Bench::new(name, &latin).run().await;
        assert_eq!(outcome.claims(), ["Bats see & hear.", "Il caffè è amaro."]);
        let rows = outcome.rows();
        let carried: Vec<_> = rows.iter().map(|row| json!([row["id"], row["link"], row["date"]])).collect();
        assert_eq!(
            carried,
            [json!(["b1", "https://example.org/b?a=1&copy=2", "2024-03-05"]), json!([null, null, null])]
        );
    }
}

#[tokio::test(start_paused = true)]
async fn claims_that_hold_tags_are_neither_a_feed_nor_a_page() {
    for text in ["<b>Bats</b> see.\n<i>Owls hear.</i>", "Feeds open with <rss>.\nAtom has <feed>."] {
        assert_eq!(Bench::new("in.txt", text).run().await.claims(), text.lines().collect::<Vec<_>>());
    }
}
