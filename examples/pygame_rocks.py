"""Steer a turning ship among spinning rocks with the mouse. What it touches turns red.

Usage: pygame_rocks.py [FRAMES]
"""

import random
import sys
from pathlib import Path
from typing import Any

import pygame

import hitmask.pygame

ART = Path(__file__).resolve().parents[1] / "art"


class Spinner(pygame.sprite.Sprite):
    def __init__(self, art: pygame.surface.Surface, at: tuple[int, int], spin: float) -> None:
        super().__init__()
        self.art, self.at, self.spin, self.angle = art, at, spin, 0.0
        self.hitmask = hitmask.pygame.from_surface(art)  # made once, whatever the angle
        self.rect = art.get_rect()  # pygame wants one, but the pose places the sprite

    def turn(self) -> None:
        self.angle += self.spin
        self.pose = hitmask.pygame.pose(self.art.get_size(), self.at, self.angle, scale=2)

    def draw(self, screen: pygame.surface.Surface, touched: bool) -> None:
        image = pygame.transform.rotate(pygame.transform.scale2x(self.art), self.angle)
        if touched:
            image.fill((140, 0, 0), special_flags=pygame.BLEND_RGB_ADD)
        screen.blit(image, image.get_rect(center=self.at))


def main(frames: int) -> None:
    screen = pygame.display.set_mode((800, 600))
    ship_art, rock_art = (
        pygame.image.load(ART / name).convert_alpha() for name in ("ship.png", "rock.png")
    )
    ship: Any = Spinner(ship_art, (400, 300), spin=1)
    places = [(x, y) for x in range(90, 800, 155) for y in range(100, 600, 200)]
    rocks = [Spinner(rock_art, at, random.uniform(-2, 2)) for at in places]
    rock_group: Any = pygame.sprite.Group()
    rock_group.add(rocks)
    clock = pygame.time.Clock()
    touched: list[Any] = []
    for _ in range(frames):
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION:
                ship.at = event.pos
        for sprite in [ship, *rocks]:
            sprite.turn()
        touched = pygame.sprite.spritecollide(ship, rock_group, False, hitmask.pygame.collide_mask)
        screen.fill((16, 16, 40))
        for sprite in [*rocks, ship]:
            sprite.draw(screen, sprite in touched)
        pygame.display.flip()
        clock.tick(60)
    print(f"rocks touched: {len(touched)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else sys.maxsize)
