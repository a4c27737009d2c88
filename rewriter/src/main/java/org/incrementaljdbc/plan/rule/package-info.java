/** Rules that cut a query into stages. Each takes one construct out of it, by writing a hidden stage and what is left. */
@NullMarked
package org.incrementaljdbc.plan.rule;

import org.jspecify.annotations.NullMarked;
