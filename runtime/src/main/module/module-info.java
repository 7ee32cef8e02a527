/** Diorama's runtime: what a shipped game needs. */
@SuppressWarnings("module") // The tools are built after this module.
module dev.diorama.runtime {
    requires transitive dev.diorama.annotations;
    requires transitive org.joml;
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires java.logging;
    requires static com.google.errorprone.annotations;

    exports dev.diorama.problem;
    exports dev.diorama.trait;
    exports dev.diorama.spi;
    exports dev.diorama.spi.loop;
    exports dev.diorama.spi.form;
    exports dev.diorama.world;
    exports dev.diorama.core;
    exports dev.diorama.hierarchy;
    exports dev.diorama.asset;
    exports dev.diorama.scene;
    exports dev.diorama.importing;
    exports dev.diorama.profile;
    exports dev.diorama.internal.imported to
            dev.diorama.tools;
    exports dev.diorama.internal to
            dev.diorama.tools;
    exports dev.diorama.internal.files to
            dev.diorama.tiled,
            dev.diorama.tools;
    exports dev.diorama.internal.format to
            dev.diorama.tools;
    exports dev.diorama.internal.json to
            dev.diorama.tiled,
            dev.diorama.tools;
    exports dev.diorama.internal.prefab to
            dev.diorama.tools;
    exports dev.diorama.internal.preserved to
            dev.diorama.tools;
    exports dev.diorama.internal.read to
            dev.diorama.tools;
    exports dev.diorama.internal.storage to
            dev.diorama.tools;
    exports dev.diorama.internal.storage.attached to
            dev.diorama.tools;
    exports dev.diorama.internal.storage.sets to
            dev.diorama.tools;
    exports dev.diorama.internal.storage.events to
            dev.diorama.tools;
    exports dev.diorama.internal.storage.identity to
            dev.diorama.tools;
    exports dev.diorama.internal.scenes to
            dev.diorama.tools;
    exports dev.diorama.internal.snapshot to
            dev.diorama.tools;
    exports dev.diorama.internal.steps to
            dev.diorama.tools;
    exports dev.diorama.internal.saving to
            dev.diorama.tools;
    exports dev.diorama.internal.updates to
            dev.diorama.tools;
    exports dev.diorama.internal.cooked to
            dev.diorama.tools;
    exports dev.diorama.internal.workers to
            dev.diorama.tools;
    exports dev.diorama.internal.write to
            dev.diorama.tools;
    exports dev.diorama.internal.loading to
            dev.diorama.tools;
}
