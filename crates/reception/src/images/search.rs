//! Where else an image appears: in the library, on the web, and in published fact-checks.

use assize_documents::html;
use assize_evidence::{Library, image_fact_checks, is_private};
use assize_net::{Bytes, Trust, host_of, is_loopback};
use assize_record::{ImageReview, LibraryMatch, Result, WebMatch};
use assize_text::{clip, one_line};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};
use url::{Url, form_urlencoded::byte_serialize};

use super::vision::bare;
use crate::{
    Received, Reception,
    ask::{self, Trouble, endpoint, items, label, link},
};

const CLOUD_VISION: &str = "https://vision.googleapis.com/v1/images:annotate";
const MAX_SIDE: u32 = 1024;
const MAX_MATCHES: usize = 10;
/// A search engine's page for uploads, and the beginning of its address for an image that is on the web.
const ENGINES: [(&str, &str); 3] = [
    ("https://lens.google.com/", "https://lens.google.com/uploadbyurl?url="),
    ("https://tineye.com/", "https://tineye.com/search?url="),
    (
        "https://www.bing.com/visualsearch",
        "https://www.bing.com/images/search?view=detailv2&iss=sbi&q=imgurl:",
    ),
];

pub(super) fn by_hand(url: Option<&str>) -> Vec<String> {
    let public = url.filter(|url| Url::parse(url).is_ok_and(|url| !is_private(&url)));
    let encoded: Option<String> = public.map(|url| byte_serialize(url.as_bytes()).collect());
    ENGINES
        .map(|(upload, search)| encoded.as_ref().map_or(upload.to_owned(), |url| format!("{search}{url}")))
        .into()
}

impl Received {
    /// Looks for the image among the library's. A copy found there is no evidence for it.
    pub async fn match_library(&mut self, library: &Library) -> Result<()> {
        let Some(image) = &mut self.provenance.image else { return Ok(()) };
        let copies = library.lookalikes(&image.picture).await?;
        self.aliases.extend(copies.iter().map(|(listed, _)| listed.id.clone()));
        let nearest = copies.into_iter().take(MAX_MATCHES);
        image.library_matches =
            nearest.map(|(listed, likeness)| LibraryMatch { id: listed.id, likeness }).collect();
        Ok(())
    }
}

impl Reception {
    /// Asks the services that are set up about the image, and says whether any was asked.
    pub async fn search_image(&self, received: &mut Received) -> bool {
        let (Some(image), Some(pixels)) = (&mut received.provenance.image, &received.pixels) else {
            return false;
        };
        let reviewed = async {
            match &image.url {
                Some(url) => image_fact_checks(&self.net, &self.sources, url, self.language).await,
                None => Default::default(),
            }
        };
        let (pages, findings) = tokio::join!(self.web_matches(pixels), reviewed);
        if findings.searches.iter().any(|search| search.failure.is_none()) {
            let reviews =
                findings.documents.into_iter().map(|document| document.source).filter_map(|source| {
                    Some(ImageReview {
                        review: *source.review?,
                        publisher: source.publisher,
                        url: source.url,
                    })
                });
            image.fact_checks = Some(reviews.take(MAX_MATCHES).collect());
        }
        let was_asked = pages.is_some() || !findings.searches.is_empty();
        match pages.transpose() {
            Ok(pages) => image.web_matches = pages,
            Err(cause) => received.note(
                "SOURCE_UNAVAILABLE",
                format!("Cloud Vision could not be asked where else the image appears: {cause}."),
                format!(
                    "Non è stato possibile chiedere a Cloud Vision dove altro compare l'immagine: {cause}."
                ),
            ),
        }
        received.warn(findings.warnings);
        was_asked
    }

    /// `None` where Cloud Vision is not set up, or is out of reach offline.
    async fn web_matches(&self, pixels: &Bytes) -> Option<Result<Vec<WebMatch>, String>> {
        let service = &self.settings.cloud_vision;
        let key = service.key.as_deref().filter(|_| service.enabled)?;
        let url = match endpoint(service, CLOUD_VISION) {
            Ok(url) if self.net.is_offline() && !is_loopback(&url) => return None,
            Ok(url) => url,
            Err(trouble) => return Some(Err(trouble.to_string())),
        };
        if !is_loopback(&url) {
            let host = host_of(&url);
            (self.tell)(&self.language.pick(
                format!("The image goes to {host} for a reverse search, without its metadata. To prevent that: --offline."),
                format!("L'immagine viene inviata a {host} per una ricerca inversa, senza metadati. Per evitarlo: --offline."),
            ));
        }
        let answer = self.detect(url, key, pixels).await;
        Some(
            answer.map_err(|cause| {
                clip(&one_line(&cause.replace(key, "[key]")), 200).trim_end_matches('.').into()
            }),
        )
    }

    async fn detect(&self, url: Url, key: &str, pixels: &Bytes) -> Result<Vec<WebMatch>, String> {
        let content =
            STANDARD.encode(bare(pixels, "the image", MAX_SIDE).await.map_err(|error| error.message)?);
        let feature = json!({"type": "WEB_DETECTION", "maxResults": MAX_MATCHES});
        let body = json!({"requests": [{"image": {"content": content}, "features": [feature]}]});
        let request = self.net.post(url, Trust::Configured).header("x-goog-api-key", key).json(&body);
        let complaint = |body: &Value| body["error"]["message"].as_str().map(str::to_owned);
        let reply = ask::json(request).await.map_err(|trouble| match &trouble {
            Trouble::Status(..429, body) => complaint(body).unwrap_or_else(|| trouble.to_string()),
            _ => trouble.to_string(),
        })?;
        // The request succeeds as a whole though its one image fails.
        let response = &reply["responses"][0];
        if !response.is_object() || response.get("error").is_some() {
            return Err(complaint(response).unwrap_or_else(|| Trouble::Unreadable.to_string()));
        }
        Ok(items(&response["webDetection"]["pagesWithMatchingImages"])
            .filter_map(page)
            .take(MAX_MATCHES)
            .collect())
    }
}

fn page(found: &Value) -> Option<WebMatch> {
    Some(WebMatch {
        url: link(&found["url"])?.into(),
        title: label(&found["pageTitle"]).map(|title| html::plain(&title)).unwrap_or_default(),
        partial: items(&found["fullMatchingImages"]).next().is_none(),
    })
}
