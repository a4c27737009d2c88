/**
 * Turns a plan into the steps of one run: find the changes, map them to a scope, recompute that scope, and write
 * the difference. Uses {@code plan.spec}, {@code plan.scope} and {@code dialect}.
 */
@NullMarked
package org.incrementaljdbc.plan;

import org.jspecify.annotations.NullMarked;
