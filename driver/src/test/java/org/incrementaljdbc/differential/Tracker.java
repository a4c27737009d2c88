package org.incrementaljdbc.differential;

/** How the changes of one source are found, and so which changes a history may make to it. */
enum Tracker {
    COMPARE("tracking = 'compare'"),
    WATERMARK_APPLY("watermark = ts, deletes = 'apply'"),
    WATERMARK_KEEP("watermark = ts, deletes = 'keep'"),
    APPEND_ONLY("watermark = ts, deletes = 'keep', append_only = true"),
    CHANGE_LOG("tracking = 'change_log'");

    private final String options;

    Tracker(String options) {
        this.options = options;
    }

    String options() {
        return options;
    }

    boolean isExact() {
        return this == COMPARE || this == CHANGE_LOG || this == WATERMARK_APPLY;
    }

    boolean needsSourceKey() {
        return this == WATERMARK_KEEP;
    }
}
