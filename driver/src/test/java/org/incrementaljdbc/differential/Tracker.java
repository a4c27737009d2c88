package org.incrementaljdbc.differential;

/** How the changes of one source are found, and so which changes a history may make to it. */
enum Tracker {
    UNSTATED(""),
    COMPARE("tracking = 'compare'"),
    WATERMARK_APPLY("watermark = ts, deletes = 'apply'"),
    WATERMARK_KEEP("watermark = ts, deletes = 'keep'"),
    APPEND_ONLY("watermark = ts, append_only = true"),
    CHANGE_LOG("tracking = 'change_log'");

    private final String options;

    Tracker(String options) {
        this.options = options;
    }

    String options() {
        return options;
    }

    boolean isExact() {
        return !options.contains("watermark");
    }

    boolean needsSourceKey() {
        return this == WATERMARK_APPLY || this == WATERMARK_KEEP;
    }
}
