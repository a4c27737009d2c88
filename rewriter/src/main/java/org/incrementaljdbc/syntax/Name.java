package org.incrementaljdbc.syntax;

import java.util.Arrays;
import java.util.List;

/** An identifier with no quotes, as the catalog spells it but for {@link LexicalRules#inCatalog}. */
public record Name(String text) {
    public static List<Name> list(String... names) {
        return Arrays.stream(names).map(Name::new).toList();
    }

    /** For messages. SQL takes {@link LexicalRules#quote(Name)}. */
    @Override
    public String toString() {
        return text;
    }
}
