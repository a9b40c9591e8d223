<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
 <SubTexture name="walk_10" x="4" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="5" frameHeight="5" pivotX="2.5" pivotY="5"/>
 <SubTexture name="walk_9" x="0.0" y="0" width="3" height="2" frameX="-1" frameY="-2" frameWidth="5" frameHeight="5"/>
 <SubTexture name="untrimmed" x="4" y="0" width="2" height="3" rotated="true" frameX="-1" frameWidth="0"/>
 <SubTexture name="blank" x="0" y="0" width="0" height="0" frameWidth="2" frameHeight="1"/>
 <SubTexture name="sticks out" x="0" y="0" width="3" height="2" frameX="1" frameY="0" frameWidth="2" frameHeight="1"/>
</TextureAtlas>
