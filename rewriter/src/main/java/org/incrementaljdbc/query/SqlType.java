package org.incrementaljdbc.query;

/**
 * A column's type.
 *
 * @param sql how a cast spells it, with any length or precision
 * @param family equal for types whose values compare the same way
 * @param equality the operator that GROUP BY uses. A plain {@code =} may find another, if the type's own is off the search path
 */
public record SqlType(String sql, String family, Kind kind, String equality) {
    public static final SqlType UNKNOWN = new SqlType("", "", Kind.OTHER);

    public SqlType(String sql, String family, Kind kind) {
        this(sql, family, kind, "=");
    }

    public SqlType asEnum() {
        return new SqlType(sql, family, Kind.ENUM);
    }

    public SqlType withEquality(String operator) {
        return new SqlType(sql, family, kind, operator);
    }

    /** The condition that two values of this type are equal. */
    public String equal(String left, String right) {
        return left + " " + equality + " " + right;
    }

    /** The condition that a value of this type is among a query's. */
    public String among(String value, String query) {
        return value + (equality.equals("=") ? " IN (" : " " + equality + " ANY (") + query + ")";
    }

    /** Stored digests hold this text, which must not change with the search path. */
    @Override
    public String toString() {
        return "SqlType[sql=" + sql + ", family=" + family + ", kind=" + kind + "]";
    }

    public enum Kind {
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        /** Text of which different strings can be equal, as they are under a case-insensitive collation. */
        LOOSE_TEXT,
        DATE,
        TIMESTAMP,
        /** A user's type of labels, which helper tables hold as text. */
        ENUM,
        /** Any other type that is known to sort, such as boolean or uuid. */
        SORTABLE,
        /** A type that may have no {@code =} at all. */
        OTHER
    }

    private static final String PADDED = "padded ";

    /** The same for a source's column that pads what it is compared with, as a copy of it would not. */
    public SqlType padded() {
        return new SqlType(sql, PADDED + family, kind, equality);
    }

    boolean isPadded() {
        return family.startsWith(PADDED);
    }

    /** Whether {@code a = b} lets either stand in for the other. It does not for text and citext, or bigint and real. */
    public boolean comparesLike(SqlType other) {
        return (isExactNumber() && other.isExactNumber()) || (!equals(UNKNOWN) && family.equals(other.family));
    }

    public boolean isSortable() {
        return kind != Kind.OTHER;
    }

    /** Whether equal values are also written alike, unlike 1.0 and 1.00. */
    public boolean hasOneSpelling() {
        return isSortable()
                && kind != Kind.FLOAT
                && kind != Kind.LOOSE_TEXT
                && !sql.equals("bpchar") // With no length, it keeps trailing spaces and ignores them.
                && (kind != Kind.DECIMAL || hasFixedScale());
    }

    /** Whether it is text under a collation that may take different strings as equal. */
    boolean isCollated() {
        return kind == Kind.LOOSE_TEXT
                || (kind == Kind.OTHER && sql.matches("(?i)(text|varchar|bpchar|character( varying)?)(\\(\\d+\\))?"));
    }

    public boolean hasFixedScale() {
        return kind == Kind.INTEGER || (kind == Kind.DECIMAL && sql.contains("("));
    }

    public boolean isExactNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    public boolean isNumber() {
        return isExactNumber() || kind == Kind.FLOAT;
    }

    public boolean isTime() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }
}
