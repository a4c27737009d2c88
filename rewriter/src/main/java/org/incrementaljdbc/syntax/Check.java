package org.incrementaljdbc.syntax;

/**
 * A condition on the rows that are written to a table. As in SQL, a row passes unless it is false.
 *
 * @param warns whether a violation is only counted
 */
public record Check(Name name, String condition, boolean warns) {
    String text(LexicalRules rules) {
        return "CONSTRAINT " + rules.quote(name) + " CHECK (" + condition + ")" + (warns ? " ON VIOLATION WARN" : "");
    }
}
