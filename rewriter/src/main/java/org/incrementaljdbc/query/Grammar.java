package org.incrementaljdbc.query;

import org.incrementaljdbc.syntax.LexicalRules;

/**
 * Where engines read the same SELECT differently.
 *
 * @param mergedColumnsFirst whether {@code *} starts with the columns of USING, as the standard says
 * @param aliasesEverywhere whether WHERE, HAVING and later outputs may use an output's alias
 * @param hasQualify whether QUALIFY is a keyword
 * @param viewsBindLate whether a view's text is resolved when it is read, in the view's own schema first
 * @param groupsLoosely whether HAVING may use an output's alias, and an output a column that its group does not fix
 * @param lateralByDefault whether a subquery in FROM sees the items before it without LATERAL
 * @param shadowsOddly whether a table hides a CTE of its name, and in GROUP BY an alias hides a column
 */
public record Grammar(
        LexicalRules rules,
        boolean mergedColumnsFirst,
        boolean aliasesEverywhere,
        boolean hasQualify,
        boolean viewsBindLate,
        boolean groupsLoosely,
        boolean lateralByDefault,
        boolean shadowsOddly) {
    public Grammar(
            LexicalRules rules,
            boolean mergedColumnsFirst,
            boolean aliasesEverywhere,
            boolean hasQualify,
            boolean viewsBindLate,
            boolean groupsLoosely) {
        this(rules, mergedColumnsFirst, aliasesEverywhere, hasQualify, viewsBindLate, groupsLoosely, false, false);
    }

    public Grammar(
            LexicalRules rules,
            boolean mergedColumnsFirst,
            boolean aliasesEverywhere,
            boolean hasQualify,
            boolean viewsBindLate) {
        this(rules, mergedColumnsFirst, aliasesEverywhere, hasQualify, viewsBindLate, false);
    }
}
