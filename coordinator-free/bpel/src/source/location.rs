//! Import locations and URLs.

use percent_encoding::percent_decode_str;

/// The bundle path that `location` names in the file at `importer`. A URL or an absolute path names none.
pub fn bundle_path(importer: &str, location: &str) -> Option<String> {
    let location = percent_decode_str(location).decode_utf8_lossy().replace('\\', "/");
    let first_segment = location.split('/').next().unwrap_or_default();
    if first_segment.is_empty() || first_segment.contains(':') {
        return None;
    }
    let mut segments: Vec<&str> = importer.split('/').collect();
    segments.pop();
    for segment in location.split('/') {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    Some(segments.join("/"))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn is_http_url(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, rest)| {
        let is_http = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
        let has_host = rest.starts_with(|first| !matches!(first, '/' | '?' | '#' | ':'));
        is_http && has_host && !rest.contains(char::is_whitespace)
    })
}
