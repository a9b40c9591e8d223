<TextureAtlas imagePath="old name.png">
 <SubTexture name="a0" x="0" y="0" w="2" h="2" pivotX="1" pivotY="2"/>
 <SubTexture name="a1" x="1" y="0" w="2" h="2" pivotX="0" pivotY="0"/>
</TextureAtlas>
