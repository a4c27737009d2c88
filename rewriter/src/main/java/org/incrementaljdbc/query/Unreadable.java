package org.incrementaljdbc.query;

import org.incrementaljdbc.syntax.Tokens;

/** The query holds something that the analyser does not understand well enough to go on. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int EXCERPT = 60;

    final String construct;

    Unreadable(String construct) {
        super(construct, null, false, false);
        this.construct = construct;
    }

    static Unreadable syntax(Tokens tokens) {
        String text = tokens.text().replace('\n', ' ');
        return new Unreadable("syntax that the driver cannot parse, at "
                + (text.length() > EXCERPT ? text.substring(0, EXCERPT) + "…" : text));
    }
}
