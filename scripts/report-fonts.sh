#!/bin/sh
# Cuts the fonts of crates/export/fonts from their npm packages. Needs npm, and fonttools with brotli.
set -eu
out=$(cd "$(dirname "$0")/../crates/export/fonts" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

latin=20-7E,A0-17F,218-21B,2010-2027,2030-203A,20AC,2122,2212
text=$latin,180-24F,2BB-2BC,300-36F,370-3FF,400-45F,490-491,1E00-1EFF,2070-209F,20A0-20BF,2100-2193,2248-2265
emoji=203C,2049,2600-26FF,2705-2764,27A1,2B06-2B07,2B50,1F30D-1F30F,1F440,1F446-1F44F,1F480,1F489-1F48A
emoji=$emoji,1F4A3-1F4B0,1F4E2-1F4E3,1F4F0,1F525,1F534,1F600-1F637,1F644,1F64F,1F6A8-1F6AB,1F6D1,1F914,1F921-1F92F,1F9A0

unpack() {
    tar xzf "$(npm pack --silent "@expo-google-fonts/$1")"
    cp package/LICENSE_FONT "$out/$2-OFL.txt"
}
cut() {
    pyftsubset "$1" --unicodes="$2" --output-file="$out/$3" --no-hinting --notdef-outline --name-IDs='*' \
        --layout-features=kern,liga,ccmp,mark,mkmk,locl ${4:+"$4"}
}
family() {
    unpack "$1" "$2"
    for weight in 400Regular 600SemiBold; do
        cut "package/$weight/$2_$weight.ttf" "$text" "$2-${weight#???}.ttf"
        cut "package/$weight/$2_$weight.ttf" "$latin" "$2-${weight#???}.woff2" --flavor=woff2
    done
}

family literata@0.4.3 Literata
family inter@0.4.3 Inter
unpack noto-emoji@0.4.7 NotoEmoji
cut package/400Regular/NotoEmoji_400Regular.ttf "$emoji" NotoEmoji-Regular.ttf
