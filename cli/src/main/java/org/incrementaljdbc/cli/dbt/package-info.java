/** Applies the manifest that dbt compiles. It reads no template: dbt has expanded them. */
@NullMarked
package org.incrementaljdbc.cli.dbt;

import org.jspecify.annotations.NullMarked;
