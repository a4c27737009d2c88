package org.incrementaljdbc.transfer;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.syntax.Name;

/**
 * A column on its way from one database to another.
 *
 * @param type as the source spells it
 * @param size the most digits of a decimal or characters of a text; 0 if there is no limit
 * @param isArray whether its values are lists of that kind, spelled as {@link ArrayText} reads them
 */
public record Field(Name name, SqlType type, ValueKind kind, int size, int scale, boolean isArray) {
    private static final Pattern SIZE = Pattern.compile("[a-zA-Z ]+\\((\\d+)(?:, ?(-?\\d+))?\\).*");
    private static final int LONGEST_SHOWN = 80;

    /** The size and scale are those in the type's name. */
    public static Field of(Name name, SqlType type, ValueKind kind) {
        Matcher modifier = SIZE.matcher(type.sql());
        if ((kind != ValueKind.DECIMAL && kind != ValueKind.TEXT) || !modifier.matches()) {
            return new Field(name, type, kind, 0, 0, false);
        }
        int size = Integer.parseInt(modifier.group(1));
        int scale = modifier.group(2) == null ? 0 : Integer.parseInt(modifier.group(2));
        // A scale may be negative, or greater than the precision.
        return new Field(name, type, kind, Math.max(size - scale, 0) + Math.max(scale, 0), Math.max(scale, 0), false);
    }

    /** A whole number too large for a bigint. */
    public static Field ofDigits(Name name, SqlType type, int digits) {
        return new Field(name, type, ValueKind.DECIMAL, digits, 0, false);
    }

    public Field named(Name other) {
        return new Field(other, type, kind, size, scale, isArray);
    }

    /** The same values, to be stored as another kind. */
    public Field as(ValueKind other) {
        return new Field(name, type, other, 0, 0, isArray);
    }

    public Field asArray() {
        return new Field(name, type, kind, size, scale, true);
    }

    /** {@code limit} says what the imported table's column can hold. */
    public Refusal unfit(String value, String limit) {
        return Problem.VALUE_CANNOT_TRAVEL.with(name, shown(value), limit);
    }

    /** A value for a message. */
    public static String shown(String value) {
        return (value.length() > LONGEST_SHOWN ? value.substring(0, LONGEST_SHOWN) + "…" : value)
                .replaceAll("\\p{Cntrl}", "?");
    }
}
