package org.incrementaljdbc.session;

import java.util.regex.Pattern;

/** Shortens the messages of a server that sends the stack trace of an error and of each of its causes. */
final class StackTraces {
    private static final String CLASS_NAMES =
            "([\\w.]+Exception: )?(Error running query: )?(\\[[A-Z_.\\d]+] )?[\\w.$]+(Exception|Error): \\s*";

    /** A frame, or the SQL or query plan that comes before the first. */
    private static final Pattern TRACE =
            Pattern.compile("\\R(\tat |\\s*== SQL|'?[A-Z]\\w+ .*\\R[+:]- |Truncated plan)");

    private static final Pattern CAUSE = Pattern.compile("\\RCaused by: (.*)");

    private StackTraces() {}

    /** The error and its root cause, in their own words. */
    static String removedFrom(String message) {
        if (!message.contains("\n\tat ")) {
            return message;
        }
        String error = words(TRACE.split(message, 2)[0]);
        return CAUSE.matcher(message)
                .results()
                .reduce((outer, inner) -> inner)
                .map(root -> words(root.group(1)))
                .filter(root -> !error.contains(root))
                .map(root -> error + ": " + root)
                .orElse(error);
    }

    private static String words(String line) {
        return line.replaceFirst("^" + CLASS_NAMES, "").strip();
    }
}
