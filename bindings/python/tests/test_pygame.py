import random

import pygame
import pytest

import hitmask as hm
import hitmask.pygame as ours


def test_100_000_whole_pixel_pairs_agree_on_overlap_and_area(sprites):
    masks = [(pygame.mask.from_surface(image), ours.from_surface(image)) for image in sprites]
    chance = random.Random(7)
    hits = 0
    for _ in range(100_000):
        (their_a, a), (their_b, b) = chance.choice(masks), chance.choice(masks)
        offset = (chance.randint(-b.width, a.width), chance.randint(-b.height, a.height))
        area = their_a.overlap_area(their_b, offset)
        shared = hm.shared(a, None, b, offset)
        assert hm.overlaps(a, None, b, offset) == (their_a.overlap(their_b, offset) is not None)
        assert (shared.area if shared else 0) == area
        hits += area > 0
    assert 25_000 < hits < 75_000


def sprite(image, at, **more):
    made = pygame.sprite.Sprite()
    made.image, made.rect = image, image.get_rect(topleft=at)
    vars(made).update(more)
    return made


def crowd(sprites, seed):
    """Half have a mask, and some a rect that is smaller than the image."""
    chance = random.Random(seed)
    small = [image for image in sprites if max(image.get_size()) <= 100]
    group = pygame.sprite.Group()
    for number in range(30):
        at = (chance.randint(-150, 150), chance.randint(-150, 150))
        made = sprite(chance.choice(small), at, name=(seed, number))
        if number % 2:
            made.mask = pygame.mask.from_surface(chance.choice(small))
        if number % 3 == 0:
            made.rect.size = (1, 1)
        group.add(made)
    return group


def names(group):
    return [it.name for it in group]


def test_collide_mask_gives_pygames_yes_or_no(sprites):
    left, right = crowd(sprites, 1), crowd(sprites, 2)
    want = [pygame.sprite.collide_mask(a, b) is not None for a in left for b in right]
    assert [ours.collide_mask(a, b) for a in left for b in right] == want
    assert any(want)


@pytest.mark.parametrize("same_group", [False, True])
@pytest.mark.parametrize("kills", [(False, False), (True, False), (False, True), (True, True)])
def test_groupcollide_gives_and_kills_what_pygames_does(sprites, kills, same_group):
    def outcome(collide, *more):
        left = crowd(sprites, 1)
        right = left if same_group else crowd(sprites, 2)
        found = collide(left, right, *kills, *more)
        assert found
        return [(a.name, names(hit)) for a, hit in found.items()], names(left), names(right)

    want = outcome(pygame.sprite.groupcollide, pygame.sprite.collide_mask)
    assert outcome(ours.groupcollide) == want


def test_empty_groups_and_images():
    nothing = sprite(pygame.Surface((0, 0)), (1, 1))
    block = sprite(pygame.Surface((4, 4)), (0, 0))
    assert not ours.collide_mask(nothing, block)
    assert ours.groupcollide([nothing], [block], True, True) == {}
    assert ours.groupcollide([], [], True, True) == {}


def test_a_changed_image_or_mask_is_seen_at_once():
    drawn = sprite(pygame.Surface((4, 4), pygame.SRCALPHA, 32), (0, 0))
    masked = sprite(drawn.image, (0, 0), mask=pygame.mask.Mask((4, 4), fill=True))
    drawn.image.set_at((1, 1), (0, 0, 0, 127))
    assert not ours.collide_mask(drawn, masked)
    drawn.image.set_at((1, 1), (0, 0, 0, 128))
    assert ours.collide_mask(drawn, masked)
    masked.mask.set_at((1, 1), 0)
    assert not ours.collide_mask(drawn, masked)


@pytest.mark.parametrize("angle", [0, 90, 180, -90])
@pytest.mark.parametrize("flip_x", [False, True])
def test_pose_turns_the_way_that_pygame_draws(root, angle, flip_x):
    image = pygame.image.load(root / "art/hero.png")
    drawn = pygame.transform.rotate(pygame.transform.flip(image, flip_x, False), angle)
    pose = ours.pose(image.get_size(), (50, 60), angle, flip_x=flip_x)
    at = drawn.get_rect(center=(50, 60)).topleft
    found = hm.relate(ours.from_surface(image), pose, ours.from_surface(drawn), at)
    assert found.contains
    assert found.within


def test_a_sprite_may_collide_by_any_shape():
    image = pygame.Surface((2, 2))
    block = sprite(image, (0, 8))
    blade = sprite(image, (0, 0), hitmask=hm.rect(0, -1, 10, 2))
    assert not ours.collide_mask(blade, block)
    blade.pose = ours.pose((0, 0), (0, 0), -90)
    assert ours.collide_mask(blade, block)
    assert ours.groupcollide([block], [blade], False, False) == {block: [blade]}


@pytest.mark.parametrize("ready", [False, True])
def test_float_rects_cut_their_offset_as_pygame_ce_does(ready):
    image, chance = pygame.Surface((8, 8)), random.Random(3)
    more = {"hitmask": ours.from_surface(image)} if ready else {}

    def block(x, y):
        return sprite(image, (0, 0), rect=(x, y, 8, 8), **more)

    assert ours.collide_mask(block(0.6, 0), block(8.2, 0))
    assert not ours.collide_mask(block(-0.6, 0), block(7.5, 0))
    blocks = [block(chance.uniform(-20, 20), chance.uniform(-20, 20)) for _ in range(60)]
    want = {
        a: [b for b in blocks if max(abs(int(b.rect[i] - a.rect[i])) for i in (0, 1)) < 8]
        for a in blocks
    }
    assert ours.groupcollide(blocks, blocks, False, False) == want


def test_collide_point_is_in_both_sprites():
    image = pygame.Surface((4, 4))
    x, y = ours.collide_point(sprite(image, (10, 20)), sprite(image, (13, 17)))
    assert (13 <= x <= 14, 20 <= y <= 21) == (True, True)
    assert ours.collide_point(sprite(image, (10, 20)), sprite(image, (14, 20))) is None


@pytest.mark.parametrize("kills", [(False, False), (True, True)])
def test_groupcollide_takes_any_test(sprites, kills):
    def outcome(collide):
        left, right = crowd(sprites, 1), crowd(sprites, 2)
        found = collide(left, right, *kills, collided=pygame.sprite.collide_circle_ratio(3))
        assert found
        return [(a.name, names(hit)) for a, hit in found.items()], names(left), names(right)

    assert outcome(ours.groupcollide) == outcome(pygame.sprite.groupcollide)


def test_a_pose_that_cannot_be_used_gets_a_warning():
    image = pygame.Surface((4, 4))
    posed, plain = sprite(image, (0, 0), pose=hm.Pose.at(50, 50)), sprite(image, (0, 0))
    with pytest.warns(RuntimeWarning, match="`pose` of a Sprite is not used"):
        assert ours.collide_mask(plain, posed)
    with pytest.warns(RuntimeWarning, match="`pose`"):
        ours.groupcollide([plain], [posed], False, False)
