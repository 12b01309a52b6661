//! Formats, limits, bad files and the pictures that are made from an image.

use assize_pictures::{MAX_BYTES, error_levels, examine, is_image, shrunk};
use assize_record::ErrorCode;
use image::{DynamicImage, GenericImageView, ImageFormat, Rgba, RgbaImage, imageops};

use crate::support::{fixture, pixels, png, saved, scene};

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Tiff];

fn plain(bytes: &[u8]) -> DynamicImage {
    pixels(&shrunk(bytes, "a", 1000).expect("a readable image"))
}

#[test]
fn every_format_is_known_by_its_content() {
    let image = scene(1).crop_imm(0, 0, 40, 30);
    for format in FORMATS {
        let bytes = saved(&image, format);
        assert!(is_image(&bytes));
        let picture = examine(&bytes, "notes.txt").unwrap();
        assert_eq!((picture.width, picture.height), (40, 30), "{format:?}");
    }
    for other in [
        &b""[..],
        b"BMW sold more cars",
        b"P1 is a car",
        b"\0\0\0\x14ftypisom\0\0\0\0mp41",
        b"RIFF\0\0\0\0WAVE",
    ] {
        assert!(!is_image(other), "{other:?}");
    }
}

#[test]
fn every_fax_coding_gives_the_same_page() {
    let group4 = plain(&fixture("two-pages.tif")).into_luma8();
    assert!(group4[(0, 0)][0] > 250 && group4.iter().any(|&value| value < 30));
    for name in ["group3.tif", "group3-2d.tif", "huffman.tif"] {
        assert!(plain(&fixture(name)).into_luma8() == group4, "{name}");
    }
}

#[test]
fn a_colour_scan_keeps_its_colours() {
    for name in ["colour-jpeg.tif", "palette.tif"] {
        let Rgba([red, green, blue, _]) = plain(&fixture(name)).get_pixel(8, 8);
        assert!(
            red.abs_diff(200) < 8 && green.abs_diff(40) < 8 && blue.abs_diff(40) < 8,
            "{red} {green} {blue}"
        );
    }
}

#[test]
fn heic_and_avif_get_a_way_to_convert_them() {
    for (brands, kind) in [("heic\0\0\0\0mif1heic", "HEIC"), ("mif1\0\0\0\0mif1avif", "AVIF")] {
        let bytes = format!("\0\0\0\x18ftyp{brands}").into_bytes();
        assert!(is_image(&bytes));
        let message = examine(&bytes, "a").unwrap_err().message;
        assert!(message.contains(kind) && message.contains("heif-convert"), "{message}");
    }
}

#[test]
fn limits_are_met_before_decoding() {
    let mut gif = saved(&scene(1).crop_imm(0, 0, 8, 8), ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[0x20, 0x4E, 0x20, 0x4E]);
    let error = examine(&gif, "vast.gif").unwrap_err();
    assert_eq!(error.code, ErrorCode::TooLarge);
    assert!(error.message.contains("20000 by 20000") && error.message.contains("120 megapixels"), "{error}");

    let mut long = vec![0; MAX_BYTES as usize + 1];
    long[..6].copy_from_slice(b"GIF89a");
    assert!(examine(&long, "long.gif").unwrap_err().message.contains("100 MB"));
}

#[test]
fn a_damaged_file_is_read_or_refused_by_name() {
    let mut random = fastrand::Rng::with_seed(7);
    let image = scene(1).crop_imm(0, 0, 16, 16);
    let files = FORMATS.map(|format| saved(&image, format)).into_iter().chain([fixture("group3-2d.tif")]);
    for file in files {
        assert_eq!(examine(&file[..20], "cut").unwrap_err().code, ErrorCode::Validation);
        for _ in 0..10 {
            let mut bytes = file.clone();
            bytes[random.usize(..file.len())] ^= 1 << random.u8(..3);
            if let Err(error) = examine(&bytes, "odd") {
                assert!(error.code.is_bad_input() && error.message.starts_with("odd "), "{error}");
            }
        }
    }
}

#[test]
fn what_is_drawn_on_nothing_stays_visible() {
    for ink in [0, 255] {
        let image = RgbaImage::from_fn(32, 32, |x, _| Rgba([ink, ink, ink, if x < 8 { 255 } else { 0 }]));
        let flat = plain(&png(&image.into())).into_luma8();
        assert!(flat[(2, 2)][0].abs_diff(flat[(28, 2)][0]) > 240, "{ink}");
    }
}

#[test]
fn a_part_pasted_into_a_jpeg_has_higher_error_levels() {
    let mut image = pixels(&saved(&scene(1), ImageFormat::Jpeg));
    imageops::replace(&mut image, &scene(2).crop_imm(0, 0, 64, 64), 16, 16);
    let levels = pixels(&error_levels(&png(&image), "a").unwrap()).grayscale();
    let margin = (levels.width() - image.width()) / 2;
    let sum = |left: u32| -> u32 {
        levels.crop_imm(margin + left, 16, 64, 64).as_bytes().iter().map(|&v| u32::from(v)).sum()
    };
    assert!(sum(16) > 2 * sum(144), "{} {}", sum(16), sum(144));
}
