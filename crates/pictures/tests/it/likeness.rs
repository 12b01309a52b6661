//! Which images count as copies.

use assize_pictures::{examine, shrunk};
use assize_record::Picture;
use image::{GrayImage, Luma};

use crate::support::{fixture, pixels, png, scene};

fn picture(bytes: &[u8]) -> Picture {
    examine(bytes, "a").expect("a readable image")
}

#[test]
fn a_copy_is_known_and_another_of_the_same_kind_is_not() {
    for (original, other) in
        [(png(&scene(1)), png(&scene(2))), (fixture("post.png"), fixture("other-post.png"))]
    {
        let (image, known) = (pixels(&original), picture(&original));
        let (width, height) = (image.width(), image.height());
        let smaller = shrunk(&original, "a", width * 2 / 3).unwrap();
        let cropped = png(&image.crop_imm(width / 40, height / 25, width * 92 / 100, height * 94 / 100));
        for copy in [smaller, cropped].map(|bytes| picture(&bytes)) {
            assert!(known.likeness(&copy.hash).is_some());
            assert_eq!(known.likeness(&copy.hash), copy.likeness(&known.hash));
        }
        assert_eq!(known.likeness(&picture(&other).hash), None);
        for broken in ["", "zz", &known.hash[1..]] {
            assert_eq!(known.likeness(broken), None);
        }
    }
}

#[test]
fn a_featureless_image_matches_nothing() {
    let shades: [fn(u32, u32) -> u8; 4] =
        [|_, _| 255, |_, _| 0, |x, _| 2 * x as u8, |x, y| if x > 60 && y > 9 { 0 } else { 255 }];
    for shade in shades {
        let blank = picture(&png(&GrayImage::from_fn(120, 90, |x, y| Luma([shade(x, y)])).into()));
        assert_eq!(blank.likeness(&blank.hash), None);
    }
}
