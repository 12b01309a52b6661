//! Documents named for one case: a row's evidence, the person's, or `--evidence`.

use std::path::Path;

use assize_documents::{Text, Texts, files_under, parse, read_file};
use assize_net::{Client, Retry, Trust};
use assize_record::{Channel, Document, Error, ErrorCode, Result, Warning, sha256_hex};
use assize_text::detect_language;
use jiff::Timestamp;
use url::Url;

use crate::Settings;

const MAX_BYTES: u64 = 32 << 20;

/// Text that was handed in, rated as its address deserves and marked as confirmed by nobody.
///
/// Its id is its own, or else its address, or else `fallback_id`.
pub fn supplied(settings: &Settings, text: Text, fallback_id: &str) -> Document {
    let id = text.id.as_deref().or(text.url.as_deref()).unwrap_or(fallback_id);
    let mut document = Document::new(Channel::Given, id, text.title.unwrap_or_default(), &text.text);
    let rating = settings.tiers.rate(text.url.as_deref());
    let source = &mut document.source;
    source.language = detect_language(&text.text).unwrap_or_default();
    (source.url, source.date, source.supplied) = (text.url, text.date, true);
    rating.apply(source);
    document
}

/// The documents of a file, a folder or an `http(s)` address.
///
/// Files are the user's own, and get the library's tier. A fetched page is rated by the domain that served it.
pub async fn load_given(
    settings: &Settings,
    net: &Client,
    path_or_url: &str,
) -> Result<(Vec<Document>, Vec<Warning>)> {
    let scheme = path_or_url.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    if matches!(scheme.as_deref(), Some("http" | "https")) {
        return fetch(settings, net, path_or_url).await;
    }
    let (settings, path) = (settings.clone(), path_or_url.to_owned());
    let reading = tokio::task::spawn_blocking(move || read(&settings, Path::new(&path))).await;
    reading
        .map_err(|error| Error::new(ErrorCode::Internal, format!("reading {path_or_url} failed: {error}")))?
}

fn read(settings: &Settings, path: &Path) -> Result<(Vec<Document>, Vec<Warning>)> {
    let (mut documents, mut warnings) = (Vec::new(), Vec::new());
    for file in files_under(path)? {
        let name = file.display().to_string();
        match read_file(&file, MAX_BYTES).and_then(|bytes| parse(&bytes, &name)) {
            Ok(Texts { texts, warnings: more }) => {
                warnings.extend(more);
                documents.extend(named(settings, texts, &name));
            }
            Err(error) if file == path => return Err(error),
            Err(error) => warnings.push(Warning::new("FILE_SKIPPED", error.message)),
        }
    }
    if let ([], [first, ..]) = (&documents[..], &warnings[..]) {
        return Err(Error::validation(format!(
            "no file in {} can be read. {}",
            path.display(),
            first.message
        )));
    }
    for document in &mut documents {
        document.source.tier = settings.library_tier;
    }
    Ok((documents, warnings))
}

async fn fetch(settings: &Settings, net: &Client, address: &str) -> Result<(Vec<Document>, Vec<Warning>)> {
    let request = net.get(address, Trust::Configured).max_bytes(MAX_BYTES).retry(Retry::times(1));
    let reply = request.send().await.map_err(|error| {
        let Error { code, message } = error.into();
        Error::new(
            code,
            format!("cannot fetch the evidence: {message}; check the address, or give a saved copy"),
        )
    })?;
    let url = shown(reply.url.clone());
    if !reply.is_success() {
        let code = if matches!(reply.status, 404 | 410) { ErrorCode::NotFound } else { ErrorCode::Source };
        let message =
            format!("{url} answered with HTTP {}; check the address, or give a saved copy", reply.status);
        return Err(Error::new(code, message));
    }
    let Texts { mut texts, warnings } = parse(&reply.bytes, &url)?;
    // A page cannot raise its own tier by naming another address as its source.
    texts.iter_mut().for_each(|text| text.url = None);
    let rating = settings.tiers.rate(Some(&url));
    let mut documents = named(settings, texts, &url);
    for Document { source, .. } in &mut documents {
        (source.url, source.supplied, source.retrieved_at) =
            (Some(url.clone()), false, Some(Timestamp::now()));
        rating.apply(source);
    }
    Ok((documents, warnings))
}

/// The documents of one file, which is the id of a lone one.
fn named(settings: &Settings, texts: Vec<Text>, name: &str) -> Vec<Document> {
    let alone = texts.len() == 1;
    let document = |text: Text| {
        let id = if alone { name.to_owned() } else { format!("{name}#{}", &sha256_hex(&text.text)[..12]) };
        supplied(settings, text, &id)
    };
    texts.into_iter().map(document).collect()
}

/// An address as it may stand in a report: without a user name or a password.
pub(crate) fn shown(mut url: Url) -> String {
    // These fail only for an address with no host, which holds neither.
    let _ = (url.set_username(""), url.set_password(None));
    url.into()
}
