//! What a browser opens: the web app's files, a published report, the private link and the share target.

use assize_export::{CARD_SIZE, Edition, claim_review, escape_html, preview};
use assize_record::ErrorCode;
use assize_service::{PublishedReport, ReadingRequest};
use axum::{
    Router,
    extract::{Path, Request, State},
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{AppendHeaders, Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};

use crate::{
    App, Asset, Shared,
    asker::{OPERATOR_COOKIE, Sender, text},
    body::Form,
    failure::{Failure, Reply},
};

/// What a build without the web app says of that.
pub const NO_APP: &str = "This build has no web app. Install Node.js 20.19 or later, and build again as \
                          docs/installing.md says. The API works.";
const TITLE: &str = "<title>Assize</title>";
const SIGNED_IN_SECONDS: u32 = 90 * 86_400;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/r/{id}", get(report))
        .route("/operator/{key}", get(sign_in))
        .route("/share", post(share))
        .fallback(file)
}

impl Shared {
    fn asset(&self, path: &str) -> Option<&'static Asset> {
        self.assets.iter().find(|asset| asset.path == path)
    }

    fn index(&self) -> String {
        match self.asset("index.html") {
            Some(index) => String::from_utf8_lossy(index.bytes).into_owned(),
            None => format!(
                r#"<!doctype html><html lang="en"><meta charset="utf-8">{TITLE}<p>{NO_APP}</p></html>"#
            ),
        }
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "woff2" => "font/woff2",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    text(headers, "accept-encoding").unwrap_or_default().split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

async fn file(State(app): State<App>, method: Method, uri: Uri, headers: HeaderMap) -> Reply<Response> {
    let path = uri.path().trim_start_matches('/');
    let is_read = matches!(method, Method::GET | Method::HEAD);
    let Some(asset) = app.asset(path).filter(|_| is_read) else {
        let is_page =
            !path.starts_with("api/") && !path.rsplit('/').next().is_some_and(|last| last.contains('.'));
        return match is_read && is_page {
            true => Ok(Html(app.index()).into_response()),
            false => {
                Err(Failure::new(ErrorCode::NotFound, "There is no such route. See /api/v1/openapi.json."))
            }
        };
    };
    let caching =
        if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let about = [
        (header::CONTENT_TYPE, media_type(path)),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    Ok(match asset.gzip.filter(|_| takes_gzip(&headers)) {
        Some(packed) => (about, [(header::CONTENT_ENCODING, "gzip")], packed).into_response(),
        None => (about, asset.bytes).into_response(),
    })
}

/// The title, the tags from which a link's preview is made, and the ClaimReview data.
fn head(published: &PublishedReport, site: Option<&str>) -> String {
    let PublishedReport { id, url, editor_note, report, revision, .. } = published;
    // Networks keep a picture by its address, so a revised report's card has a new one.
    let version = if *revision > 1 { format!("?v={revision}") } else { String::new() };
    let shown = preview(report);
    let tags = [
        ("name", "description", Some(shown.description.clone())),
        ("property", "og:type", Some("article".into())),
        ("property", "og:site_name", Some("Assize".into())),
        ("property", "og:title", Some(shown.title.clone())),
        ("property", "og:description", Some(shown.description)),
        ("property", "og:url", url.clone()),
        (
            "property",
            "og:image",
            Some(format!("{}/api/v1/reports/{id}/export/png{version}", site.unwrap_or_default())),
        ),
        ("property", "og:image:width", Some(CARD_SIZE.0.to_string())),
        ("property", "og:image:height", Some(CARD_SIZE.1.to_string())),
        ("property", "og:image:alt", Some(shown.title.clone())),
        ("name", "twitter:card", Some("summary_large_image".into())),
    ];
    let tags = tags.into_iter().filter_map(|(attribute, name, content)| {
        Some(format!(r#"<meta {attribute}="{name}" content="{}">"#, escape_html(&content?)))
    });
    let review = claim_review(report, &Edition { editor_note: editor_note.clone(), url: url.clone() })
        .map(|json| format!(r#"<script type="application/ld+json">{json}</script>"#));
    let title = format!("<title>{}</title>", escape_html(&shown.title));
    [title].into_iter().chain(tags).chain(review).collect::<Vec<_>>().join("\n")
}

async fn report(State(app): State<App>, sender: Sender, Path(id): Path<String>) -> Reply<Response> {
    match app.service.report(&sender.caller, &id).await {
        Ok(published) => {
            let page =
                app.index().replacen(r#"lang="en""#, &format!(r#"lang="{}""#, published.report.language), 1);
            Ok(Html(page.replacen(TITLE, &head(&published, sender.caller.site.as_deref()), 1))
                .into_response())
        }
        Err(error) if error.code == ErrorCode::NotFound => {
            Ok((StatusCode::NOT_FOUND, Html(app.index())).into_response())
        }
        Err(error) => Err(error.into()),
    }
}

async fn sign_in(
    State(app): State<App>,
    sender: Sender,
    Path(key): Path<String>,
) -> Reply<impl IntoResponse> {
    if !app.is_key(Some(&key)).await? {
        let message =
            "This private link is wrong, or was replaced. `assize serve` prints the one that works.";
        return Err(Failure::new(ErrorCode::Unauthorized, message));
    }
    let (session, page) = match app.service.is_classroom() {
        true => (app.service.seat_teacher(&sender.caller).await?, "/classes"),
        false => (None, "/"),
    };
    let cookies = session.iter().flat_map(|session| sender.session_cookie(session));
    let cookies: Vec<_> =
        cookies.chain(sender.cookie(OPERATOR_COOKIE, &key, Some(SIGNED_IN_SECONDS))).collect();
    Ok((AppendHeaders(cookies), Redirect::to(page)))
}

async fn share(State(app): State<App>, sender: Sender, request: Request) -> Redirect {
    Redirect::to(&match read_shared(&app, &sender, request).await {
        Ok(reading) => format!("/#reading={reading}"),
        Err(failure) => format!("/#share_error={}", failure.error.code),
    })
}

async fn read_shared(app: &App, sender: &Sender, request: Request) -> Reply<String> {
    app.limits.chores.count(sender).await?;
    let _in_memory = app.uploads.acquire().await;
    let mut form = Form::read(request, app).await?;
    if let Some(upload) = form.upload()? {
        return Ok(app.service.upload(&sender.caller, upload).await?.id);
    }
    // Phones put a page's link in either field, and its title in the others.
    let input = ["url", "text", "title"].into_iter().find_map(|field| form.take(field)).unwrap_or_default();
    Ok(app.service.read(&sender.caller, ReadingRequest { input, ..ReadingRequest::default() }).await?.id)
}
