pref("extensions.citecue.startBackend", true);
pref("extensions.citecue.home", "");
pref("extensions.citecue.suggestInNotes", true);
pref("extensions.citecue.suggestions", 5);
pref("extensions.citecue.folded", "cites,cited-by");
