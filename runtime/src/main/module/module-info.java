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
    exports dev.diorama.world;
    exports dev.diorama.core;
    exports dev.diorama.hierarchy;
    exports dev.diorama.asset;
    exports dev.diorama.scene;
    exports dev.diorama.format to
            dev.diorama.tools;
    exports dev.diorama.serialize to
            dev.diorama.tools;
    exports dev.diorama.world.storage to
            dev.diorama.tools;
}
