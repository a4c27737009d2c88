/**
 * How a query splits into independent parts: its keys, which parts a change touches, and how to recompute only those.
 * Uses {@code query} and {@code dialect}.
 */
@NullMarked
package org.incrementaljdbc.plan.scope;

import org.jspecify.annotations.NullMarked;
