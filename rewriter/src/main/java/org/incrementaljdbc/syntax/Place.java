package org.incrementaljdbc.syntax;

/** A line and a column in the user's text, both from 1. */
public record Place(int line, int column) {
    public static final Place START = new Place(1, 1);

    /** Where the text ends if it starts here. */
    public Place after(String text) {
        int line = this.line;
        int column = this.column;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\n' || (next == '\r' && !text.startsWith("\n", i + 1))) {
                line++;
                column = 1;
            } else if (next != '\uFEFF' && !Character.isLowSurrogate(next)) {
                column++;
            }
        }
        return new Place(line, column);
    }
}
