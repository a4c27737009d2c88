package org.incrementaljdbc.plan;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Names the objects that serve one table, and says where they live. The names fit the shortest limit of any engine.
 *
 * @param helperSchema the schema of the helpers that can be rebuilt from the sources, which may be the table's own
 * @param originalSchema the name of the table's schema when the table was made. A dump may be restored under another
 */
public record Helpers(TableName table, LexicalRules rules, TableName helperSchema, TableName originalSchema) {
    public static final String PREFIX = "_incremental_";
    private static final int READABLE_LENGTH = 16;
    private static final Pattern UNREADABLE = Pattern.compile("[^a-z0-9_]");

    public Helpers(TableName table, LexicalRules rules, TableName helperSchema) {
        this(table, rules, helperSchema, table.parent());
    }

    /** With every helper in the table's schema. */
    public Helpers(TableName table, LexicalRules rules) {
        this(table, rules, table.parent());
    }

    public Helpers madeIn(TableName schema) {
        return new Helpers(table, rules, helperSchema, schema);
    }

    /** A helper that can be computed again from the sources, so a dump of the table's schema may lack it. */
    public TableName rebuildable(String role) {
        return helperSchema.child(name(role));
    }

    /** A helper that holds what exists nowhere else, and so stays in the table's schema. */
    public TableName lasting(String role) {
        return table(role);
    }

    public TableName state() {
        return lasting("state");
    }

    public TableName mirror(Source source) {
        String role = "mirror_" + digest(label(source.name())).substring(0, 6);
        return source.keepsDeleted() ? lasting(role) : rebuildable(role);
    }

    public TableName log(TableName source) {
        return table("log_" + digest(label(source)).substring(0, 6));
    }

    /**
     * A source's lasting name. The table's own database is left out, since it may be attached under another name tomorrow,
     * and its own schema goes by the original name.
     */
    public String label(TableName source) {
        if (source.parent().equals(table.parent())) {
            return originalSchema.child(source.name()).toString();
        }
        boolean elsewhere = source.parts().size() > 2
                && !source.parts().get(0).equals(table.parts().get(0));
        return (elsewhere ? source.parts().get(0) + "." : "") + source;
    }

    /** The table of a hidden stage. They are numbered from 1. */
    public TableName stage(int number) {
        return rebuildable("stage_" + number);
    }

    /** Whether this is the name of a mirror or a stage, or of the totals that format 1 had. */
    public boolean holdsRows(Name candidate) {
        return candidate.text().matches(name("") + "(totals|stage_\\d+|mirror_[0-9a-f]{6})");
    }

    /** What marks the table as the one that the state belongs to. */
    public Name mark() {
        return name("mark");
    }

    public Name keyIndex() {
        return name("key");
    }

    public Name scopeIndex() {
        return name("scope");
    }

    public TableName table(String role) {
        return table.sibling(name(role));
    }

    /** The digest keeps apart names that are long, or differ only in what is dropped here. */
    public Name name(String role) {
        String readable =
                UNREADABLE.matcher(table.name().text().toLowerCase(Locale.ROOT)).replaceAll("");
        return new Name(PREFIX + readable.substring(0, Math.min(readable.length(), READABLE_LENGTH)) + "_"
                + digest(rules.canonical(table.name())).substring(0, 10) + "_" + role);
    }

    public static String digest(String text) {
        try {
            return HexFormat.of()
                    .formatHex(
                            MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
