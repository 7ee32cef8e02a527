package dev.diorama.jmh.relations;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.jmh.ecs.EcsLibrary;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SameHuntTest {
    @ParameterizedTest
    @EnumSource(names = {"DIORAMA", "ARTEMIS"})
    void everyHunterOfTheDeadIsCleared(EcsLibrary library) {
        Hunt hunt = new Hunt();
        hunt.library = library;
        hunt.entities = 5000;
        hunt.create();

        for (int frame = 0; frame < 250; frame++) {
            assertThat(hunt.frame()).isEqualTo(10 * Pack.GROUP);
        }
    }
}
