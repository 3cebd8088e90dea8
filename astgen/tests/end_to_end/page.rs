//! `report.html`, in a browser.

use serde_json::{Value, json};

use crate::{Desk, browser::Browser, list, text};

/// The least ratio of the luminances of any visible text and of the page behind it.
const CONTRAST: &str = "Math.min(...$$('h1, p, a, summary, .tag, .rank, pre').map((it) => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, it, at) => sum + it * [0.2126, 0.7152, 0.0722][at], 0.05);
    const ratio = light(getComputedStyle(it).color) / light(getComputedStyle(document.body).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}))";

#[test]
fn the_report_works_offline_by_keyboard_at_any_width_and_in_both_schemes() {
    let desk = Desk::new();
    assert_eq!(desk.astgen("run inline-call extract-function --scope small --limit 150").status, 1);
    let summary = desk.summary();
    let (findings, page) = (list(&summary["findings"]), desk.path("astgen.out/report.html"));
    let mut browser = Browser::start();
    browser.open(&page, "");

    assert_eq!(browser.eval("$$('.finding').length"), findings.len());
    assert!(browser.eval("$$('.handler h3').length").as_u64().unwrap() >= 2);
    assert_eq!(browser.eval("$$('.finding[open]').map((it) => it.id)"), json!([findings[0]["id"]]));
    assert!(
        text(&browser.eval("document.querySelector('main').innerText")).contains("not every case")
    );

    browser.tab_to("select[name=order]");
    browser.press("ArrowDown");
    let ranked: Value = findings.iter().map(|it| it["id"].clone()).collect();
    assert_eq!(browser.eval("$$('.finding').map((it) => it.id)"), ranked);

    let wanted = findings.iter().rfind(|it| it["test"].is_string()).unwrap();
    browser.press("/");
    text(&wanted["id"]).chars().for_each(|it| browser.press(&it.to_string()));
    assert_eq!(browser.eval("$$('.finding').map((it) => it.id)"), json!([wanted["id"]]));
    browser.tab_to(".finding summary");
    browser.press("Enter");
    let file = |key: &str| desk.read(&format!("astgen.out/{}", text(&wanted[key])));
    let copies = [
        ("reproducer", file("reproducer")),
        ("test", file("test")),
        ("command", text(&wanted["replay"]).to_owned()),
    ];
    for (what, expected) in copies {
        browser.tab_to(&format!("[data-copies={what}]"));
        browser.press("Enter");
        assert_eq!(browser.eval("navigator.clipboard.readText()"), expected, "{what}");
    }

    browser.open(&page, &format!("#{}", text(&wanted["id"])));
    assert_eq!(browser.eval("document.activeElement.parentElement.matches(':target[open]')"), true);
    let mut backgrounds = Vec::new();
    for (width, scheme) in [(1400, "light"), (1400, "dark"), (360, "light"), (360, "dark")] {
        browser.call(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false}),
        );
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        let tops = browser.eval("$$(':target .sides pre').map((it) => it.offsetTop)");
        assert_eq!(tops[0] == tops[1], width > 1000, "side by side at {width}");
        assert_eq!(
            browser.eval("document.documentElement.scrollWidth <= innerWidth"),
            true,
            "{width}"
        );
        assert!(browser.eval(CONTRAST).as_f64().unwrap() >= 4.5, "{scheme}");
        backgrounds.push(browser.eval("getComputedStyle(document.body).backgroundColor"));
    }
    assert_ne!(backgrounds[0], backgrounds[1]);

    for event in &browser.events {
        assert_ne!(event["method"], "Runtime.exceptionThrown", "{event}");
        if event["method"] == "Network.requestWillBeSent" {
            assert!(text(&event["params"]["request"]["url"]).ends_with("/report.html"), "{event}");
        }
    }
}
